import SwiftUI

struct ListRow: Hashable {
    let trail: Trail

    var tint: Color { trail.metres > 10_000 ? .red : .green }
}
