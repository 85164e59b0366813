// seedrandom's index loads seven generators and node:crypto; this is the one that is used, and it has no types of its own.
declare module "seedrandom/lib/alea.js" {
  export default function alea(seed: string): { int32(): number };
}
