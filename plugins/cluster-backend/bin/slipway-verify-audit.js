#!/usr/bin/env node
require('./run')('verifyAudit');
