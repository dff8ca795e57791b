name: packing-list
title: Packing lists, signed off unattended
signoff: auto

sources:
  packing_list:
    type: document
    instructions: A supplier's packing list. Each crate is one record.

entities:
  Crate:
    key: [id]
    fields:
      id: { required: true, pattern: "[A-Z]-[0-9]+", description: "The crate's mark, such as A-1" }
      kg: { type: decimal, required: true, min: 0, description: Its weight in kilograms }
      packed_on: { type: date, description: The day on which it was packed }

transformers:
  crates: { from: packing_list, to: Crate }

rules:
  fits-one-truck:
    assert: sum(Crate.map(crate, crate.kg)) <= 12000
    message: The crates weigh more than one truck can carry
