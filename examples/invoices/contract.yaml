name: invoices
title: Invoices with their lines
signoff: auto

sources:
  head:
    type: document
    match: "*.{pdf,txt}"
    max_records: 1
    instructions: An invoice. The invoice as a whole is one record.
  lines:
    type: document
    match: "*.{pdf,txt}"
    instructions: An invoice. Each line that charges for something is one record. Totals are not.

entities:
  Invoice:
    key: [number]
    fields:
      number: { required: true, description: The invoice's number }
      date: { type: date, required: true, description: The day on which it was issued }
      total: { type: decimal, required: true, description: The total of its lines }
  Line:
    fields:
      invoice: { required: true, references: Invoice, inverse: lines }
      description: { required: true }
      amount: { type: decimal, required: true, description: What the line charges in all }

transformers:
  invoices: { from: head, to: Invoice }
  lines:
    from: lines
    to: Line
    join: { head: _file }
    map: { invoice: head.number }

rules:
  adds-up:
    for: Invoice
    assert: sum(lines.map(line, line.amount)) == total
    message: "The lines add up to {sum(lines.map(line, line.amount))}, and the total is {total}"
