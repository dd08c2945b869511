// The prelude of a test target: RunnelPorting's, and what `import XCTest` gives on iOS and not elsewhere.
#if !canImport(Darwin)
@_exported import RunnelHeadlessFoundation
@_exported import RunnelHeadlessUIKit
@_exported import RunnelHeadlessXCTest
// A name that is imported by itself hides the same name from a whole module, in this case Foundation or XCTest.
@_exported import class RunnelHeadlessFoundation.PersonNameComponentsFormatter
@_exported import class RunnelHeadlessFoundation.UserDefaults
@_exported import typealias RunnelHeadlessXCTest.XCTestCase
#endif
