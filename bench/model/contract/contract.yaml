name: space-facts
sources:
  sentence:
    type: document
    min_records: 0
    instructions: |
      The document is one sentence about space. List the facts that it states.
      For "12 Example was discovered at the Hilltop Observatory." the reply is:
      {"records": [{"subject": {"quote": "12 Example", "value": "12 Example"}, "relation": {"quote": "discovered at", "value": "site of astronomical discovery"}, "object": {"quote": "Hilltop Observatory", "value": "Hilltop Observatory"}}]}
entities:
  Fact:
    fields:
      subject: { description: "The asteroid, galaxy, astronaut or spacecraft" }
      relation:
        enum:
          - site of astronomical discovery
          - minor planet group
          - constellation
          - astronaut mission
          - spacecraft docking/undocking date
          - backup or reserve team or crew
          - location of landing
      object: { description: What the subject has that relation to }
transformers:
  facts: { from: sentence, to: Fact }
