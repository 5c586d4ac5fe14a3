export { AdoptFromFileButtons } from './AdoptFromFileButtons';
export { ChangeMenu } from './ChangeMenu';
export { EndDateDialog } from './forms/EndDateDialog';
export { RequestDialog } from './RequestDialog';
