// Empty on purpose. Depending on this target brings in the engine, under the name `Combine`, only where the platform has
// none; a product that listed those directly would build them on Apple platforms too, and shadow Apple's.
