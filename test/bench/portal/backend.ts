import { startBackend } from '../../../packages/backend/src/startBackend';
import { benchPlugin } from './benchPlugin';

startBackend(benchPlugin);
