export { AdoptFromFileButtons } from './AdoptFromFileButtons';
export { ChangeMenu } from './ChangeMenu';
export { EndDateDialog } from './forms/EndDateDialog';
export { ReadoptButton } from './ReadoptButton';
export { RequestDialog } from './RequestDialog';
