// What `import Foundation` gives on Apple platforms and not on others. One file with `@_exported import RunnelPorting`
// gives it to every file of a target.
#if !canImport(Darwin)
@_exported import RunnelHeadlessFoundation
#endif
