import { type CloudRecipes, variable } from "../draft/snippets";
import { COMPUTE } from "./compute";
import { EDGE } from "./edge";
import { EVENTS } from "./events";
import { STORAGE } from "./storage";
import { SPECIALISED } from "./specialised";

export const AWS_RECIPES: CloudRecipes = {
  provider: { region: variable("region", "The AWS region to build in.", { default: '"us-east-1"' }) },
  services: { ...COMPUTE, ...STORAGE, ...EVENTS, ...EDGE, ...SPECIALISED },
};
