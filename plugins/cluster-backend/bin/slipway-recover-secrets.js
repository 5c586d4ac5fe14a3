#!/usr/bin/env node
require('./run')('recoverSecrets');
