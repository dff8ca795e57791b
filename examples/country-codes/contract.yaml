# yaml-language-server: $schema=../../schema/contract.schema.json
# For data/country-codes.csv of https://github.com/datasets/country-codes.
# It takes 12 of the table's 56 columns. NA is Namibia and North America here, and never an empty cell.
name: country-codes
title: Country codes

sources:
  country-codes: { type: table }

entities:
  Country:
    key: [alpha_2]
    fields:
      alpha_2: { pattern: "[A-Z]{2}", description: The two-letter code of ISO 3166-1 }
      alpha_3: { required: true, unique: true, pattern: "[A-Z]{3}" }
      numeric_code: { type: integer, required: true, unique: true, min: 1, max: 999 }
      m49: { type: integer, unique: true, description: The code of the UN Statistics Division }
      name: { required: true }
      capital: {}
      continent: { required: true, enum: [AF, AN, AS, EU, NA, OC, SA] }
      independent: { type: boolean, required: true }
      landlocked_developing: { type: boolean, required: true }
      currencies: { pattern: "[A-Z]{3}(,[A-Z]{3})*" }
      domain: { pattern: "[.][a-z]{2}" }
      wikidata: { type: iri }

transformers:
  countries:
    from: country-codes
    to: Country
    map:
      alpha_2: ISO3166-1-Alpha-2
      alpha_3: ISO3166-1-Alpha-3
      numeric_code: ISO3166-1-numeric
      m49: M49
      name: { expr: "coalesce(official_name_en, `CLDR display name`)" }
      capital: Capital
      continent: Continent
      independent: { expr: "is_independent == 'Yes'" }
      landlocked_developing: { expr: "`Land Locked Developing Countries (LLDC)` == 'x'" }
      currencies: ISO4217-currency_alphabetic_code
      domain: TLD
      wikidata: wikidata_id

rules:
  m49-is-numeric-code:
    for: Country
    assert: m49 == numeric_code
    message: "{name} has the M49 code {m49} and the ISO code {numeric_code}"
  every-continent:
    assert: size(distinct(Country.map(c, c.continent))) == 7
    message: A continent has no country
