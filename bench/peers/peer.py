"""The Python peers: `python peer.py NAME ARGS...`. A validator prints its number of results."""
import json
import sys

NS = "http://example.org/ns#"
XSD = "http://www.w3.org/2001/XMLSchema#"


def maplib(tables_json, out):
    import polars as pl
    from maplib import Model

    model = Model()
    for index, table in enumerate(json.load(open(tables_json))):
        columns = table["columns"]
        cells = [(pl.lit(f"http://example.org/{table['class']}/") + pl.col(table["key"])).alias("record")]
        parameters, triples = ["ottr:IRI ?record"], [f"ottr:Triple(?record, rdf:type, <{NS}{table['class']}>)"]
        for name, column in columns.items():
            target = column.get("references")
            cells.append((pl.lit(f"http://example.org/{target}/") + pl.col(name) if target else pl.col(name)).alias(name))
            # maplib takes typed literals only as typed columns, and has no decimals.
            cast = {"integer": pl.Int64, "decimal": pl.Float64, "date": pl.Date}.get(column.get("datatype"))
            if cast:
                text = cells[-1]
                cells[-1] = text.str.to_date("%Y-%m-%d", strict=False) if cast is pl.Date else text.cast(cast, strict=False)
            datatype = column.get("datatype", "string").replace("decimal", "double")
            parameters.append(f"? {'ottr:IRI' if target else 'xsd:' + datatype} ?{name}")
            triples.append(f"ottr:Triple(?record, <{NS}{column['property']}>, ?{name})")
        model.add_template(
            f"@prefix ottr: <http://ns.ottr.xyz/0.4/> . @prefix xsd: <{XSD}> ."
            "@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> ."
            f"<urn:table:{index}> [{', '.join(parameters)}] :: {{ {', '.join(triples)} }} ."
        )
        model.map(f"urn:table:{index}", pl.read_csv(table["path"], infer_schema=False).select(cells))
    model.write(out, format="ntriples")
    return 0


def pyshifty(data, shapes):
    from pathlib import Path

    import shifty

    return len(shifty.validate_algebra(Path(data), Path(shapes), infer=False).violations)


def pyrudof(data, shapes):
    from pyrudof import Rudof, RudofConfig

    rudof = Rudof(RudofConfig())
    rudof.read_data(data)
    rudof.read_shacl(shapes)
    return len(rudof.validate_shacl().violations)


def pySHACL(data, shapes):
    import pyshacl

    return pyshacl.validate(data, shacl_graph=shapes)[2].count("Constraint Violation")


print(globals()[sys.argv[1]](*sys.argv[2:]))
