"""Runs langextract on the same server, task and example as accuracy.ts. JSON comes in and goes out."""
import json
import sys

import langextract as lx

job = json.load(sys.stdin)
config = lx.factory.ModelConfig(
    model_id="local",
    provider="OpenAILanguageModel",
    provider_kwargs={"base_url": job["url"], "api_key": "none", "temperature": 0, "max_workers": 1},
)
prompt = (
    "The text is one sentence about space. List the facts that it states. Extract each fact's object in the "
    "words of the text. Its subject is the asteroid, galaxy, astronaut or spacecraft, and its relation is one of "
    + json.dumps(job["relations"])
)
attributes = {"subject": "12 Example", "relation": "site of astronomical discovery"}
example = lx.data.ExampleData(
    text="12 Example was discovered at the Hilltop Observatory.",
    extractions=[lx.data.Extraction("fact", "Hilltop Observatory", attributes=attributes)],
)


def triple(fact):
    given = fact.attributes or {}
    parts = [given.get("subject"), given.get("relation"), fact.extraction_text]
    return [part if isinstance(part, str) else None for part in parts]


def answer(sentence):
    try:
        facts = lx.extract(sentence, prompt, [example], config=config, show_progress=False).extractions
    except lx.exceptions.LangExtractError as error:
        print(error, file=sys.stderr)
        return {}
    return {"raw": [triple(fact) for fact in facts], "aligned": [triple(fact) for fact in facts if fact.char_interval]}


json.dump([answer(sentence) for sentence in job["sentences"]], sys.stdout)
