import { clusterQuerySchema } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { parseInput } from '../http/input';
import type { Inventory } from './Inventory';

const refSchema = z.object({ target: z.string(), name: z.string() });

export function inventoryRoutes(inventory: Inventory): Router {
  return PromiseRouter()
    .get('/clusters', async (req, res) => {
      res.json(await inventory.list(parseInput(clusterQuerySchema, req.query)));
    })
    .get('/clusters/:target/:name', async (req, res) => {
      res.json(await inventory.get(parseInput(refSchema, req.params)));
    });
}
