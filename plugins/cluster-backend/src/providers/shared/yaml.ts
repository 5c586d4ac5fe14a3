export { readYamlDocuments } from './yamlReader';
export { writeYaml } from './yamlWriter';
