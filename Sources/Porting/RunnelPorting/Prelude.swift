// What `import Foundation` gives on Apple platforms and not on others. One file with `@_exported import RunnelPorting`
// gives it to every file of a target.
#if !canImport(Darwin)
@_exported import RunnelHeadlessFoundation
// A name that is imported by itself hides the same name from a whole module, in this case Foundation.
@_exported import class RunnelHeadlessFoundation.PersonNameComponentsFormatter
@_exported import class RunnelHeadlessFoundation.UserDefaults
#endif
