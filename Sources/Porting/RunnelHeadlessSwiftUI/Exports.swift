// SwiftUI's values and property wrappers, with no views. As on iOS, importing it also imports UIKit and Foundation, and
// `ObservableObject` and `@Published` but no more of Combine.
@_exported import RunnelHeadlessFoundation
@_exported import RunnelHeadlessUIKit

@_exported import class RunnelHeadlessFoundation.UserDefaults
