import org.apache.jena.riot.RDFDataMgr;
import org.apache.jena.shacl.ShaclValidator;

/** Prints the number of results of validating a data file with a shapes file. */
public class JenaPeer {
  public static void main(String[] args) {
    var report = ShaclValidator.get().validate(RDFDataMgr.loadGraph(args[1]), RDFDataMgr.loadGraph(args[0]));
    System.out.println(report.getEntries().size());
  }
}
