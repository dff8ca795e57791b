# yaml-language-server: $schema=../../schema/contract.schema.json
# For data/population.csv of https://github.com/datasets/population, which has World Bank figures.
# One table feeds one entity, with its columns renamed and a key of two fields.
name: population
title: Population by country and year

sources:
  population: { type: table }

entities:
  Headcount:
    key: [area_code, year]
    fields:
      area_code: { pattern: "[A-Z]{3}", description: A country's ISO code or the World Bank's code for a region }
      area_name: { required: true }
      year: { type: year, min: 1960 }
      people: { type: decimal, required: true, min: 0 }

transformers:
  population:
    from: population
    to: Headcount
    map: { area_code: Country Code, area_name: Country Name, year: Year, people: Value }

rules:
  one-name-for-each-code:
    for: Headcount
    assert: Headcount.all(h, h.area_code != area_code || h.area_name == area_name)
    message: "{area_code} has more than one name"
  within-the-world:
    for: Headcount
    assert: Headcount.exists(w, w.area_code == 'WLD' && w.year == year && w.people >= people)
    message: "{area_name} has more people in {year} than the world, or the world's figure is missing"
  no-sudden-change:
    for: Headcount
    assert: >-
      Headcount.all(before, before.area_code != area_code || before.year != year - 1
        || abs(people - before.people) <= 0.5 * before.people)
    severity: warning
    message: "The population of {area_name} changes by more than half in {year}"
