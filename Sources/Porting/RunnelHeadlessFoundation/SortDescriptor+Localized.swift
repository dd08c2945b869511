import Foundation

/// The members of `String.StandardComparator` that Linux lacks.
public enum RunnelStringOrder: CaseIterable, Sendable {
    case localizedStandard, localized

    /// `keyPath`, and the key paths that a `SortDescriptor` stores when it sorts by `keyPath` in one of these orders.
    package static func keyPaths(sorting keyPath: AnyKeyPath) -> [AnyKeyPath] {
        [keyPath]
            + allCases.compactMap {
                keyPath.appending(path: \String.[in: $0]) ?? keyPath.appending(path: \String?.[in: $0])
            }
    }
}

extension SortDescriptor {
    /// Sorts by a string, in a localized order.
    public init(
        _ keyPath: any KeyPath<Compared, String> & Sendable, comparator: RunnelStringOrder, order: SortOrder = .forward
    ) {
        let path = (keyPath as KeyPath<Compared, String>).appending(path: \.[in: comparator])
        self.init(path.sendable, order: order)
    }

    /// Sorts by an optional string, in a localized order with nil first.
    public init(
        _ keyPath: any KeyPath<Compared, String?> & Sendable, comparator: RunnelStringOrder, order: SortOrder = .forward
    ) {
        let path = (keyPath as KeyPath<Compared, String?>).appending(path: \.[in: comparator])
        self.init(path.sendable, order: order)
    }
}

private struct OrderedString: Comparable {
    let text: String
    let order: RunnelStringOrder

    static func < (lhs: Self, rhs: Self) -> Bool {
        switch lhs.order {
        case .localizedStandard: lhs.text.localizedStandardCompare(rhs.text) == .orderedAscending
        case .localized: lhs.text.localizedCompare(rhs.text) == .orderedAscending
        }
    }
}

extension String {
    fileprivate subscript(in order: RunnelStringOrder) -> OrderedString { OrderedString(text: self, order: order) }
}

extension String? {
    fileprivate subscript(in order: RunnelStringOrder) -> OrderedString? { self?[in: order] }
}

extension KeyPath {
    /// The key path as `Sendable`. Both of its parts were, but `appending(path:)` does not keep that in the type.
    fileprivate var sendable: any KeyPath<Root, Value> & Sendable {
        unsafeBitCast(self, to: (any KeyPath & Sendable).self)
    }
}
