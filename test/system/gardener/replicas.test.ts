// These share one site, and run in this order: the search for credentials
// covers all that came before it, and the tampering ruins the database.
import './replicas/races.cases';
import './replicas/outage.cases';
import './replicas/crashes.cases';
import './replicas/credentials.cases';
import './replicas/tampering.cases';
