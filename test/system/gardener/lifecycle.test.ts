// These share one site, since starting servers takes longer than most tests.
import './lifecycle/samples.cases';
import './lifecycle/readOnly.cases';
import './lifecycle/ordering.cases';
import './lifecycle/changing.cases';
import './lifecycle/owning.cases';
