export { Graph, GraphBuilder } from './graph.ts';
export { isPlainSegment, keyIn, namespaceOf, segmentOf } from './iri.ts';
export { Relation } from './relation.ts';
export { BLANK_FORM, type Form, IRI_FORM, NONE, STRING_FORM, Terms } from './terms.ts';
export { writeTurtle } from './turtle.ts';
export { type Piece, pieceOf, TurtleOutput } from './turtle-output.ts';
export { localName, OWL, RDF, RDFS, SH, XSD } from './vocabulary.ts';
