// Empty on purpose. Depending on this target brings in the module `Combine` only where the platform has none; a
// product that listed that module directly would build it on Apple platforms too, and shadow Apple's.
