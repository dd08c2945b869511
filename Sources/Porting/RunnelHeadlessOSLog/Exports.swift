// Apple's OSLog framework brings Foundation with it, and its `os` does not.
@_exported import Foundation
@_exported import RunnelHeadlessOS
