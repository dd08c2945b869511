import Foundation
import RunnelPortRuntime
import Synchronization

/// The members that Objective-C would find by name: outlets, actions and delegates' methods.
///
/// `runnel-port` writes the calls that fill this table, at the end of each member's own file.
public enum RunnelMembers {
    /// What a method is called with.
    public struct Arguments {
        fileprivate let values: [Any?]

        /// The argument at `index`, as the type that the method takes.
        public subscript<Value>(index: Int) -> Value {
            guard let value = (index < values.count ? values[index] : nil) as Any as? Value else {
                RunnelGap.trap("a selector whose method takes another type than it is given")
            }
            return value
        }
    }

    /// A method to call, or a property to set to its one argument.
    package struct Member: Sendable {
        /// The type of a property.
        package let type: Any.Type?
        let isOf: @Sendable (Any) -> Bool
        fileprivate let body: @Sendable (Any, Arguments) -> Any

        /// Objective-C calls a method on the caller's thread, whatever its isolation. So this casts that away.
        init<Owner>(type: Any.Type? = nil, _ body: @escaping @MainActor (Owner, Arguments) -> Any) {
            self.type = type
            isOf = { $0 is Owner }
            self.body = { unsafeBitCast(body, to: ((Owner, Arguments) -> Any).self)($0 as! Owner, $1) }
        }

        @discardableResult
        package func call(on target: Any, _ values: [Any?]) -> Any { body(target, Arguments(values: values)) }
    }

    private struct Table {
        var pending: [@MainActor () -> Void] = []
        var members: [String: [(owner: ObjectIdentifier, member: Member)]] = [:]
        /// The names of the members that were cut, by their classes' names.
        var cut: [String: Set<String>] = [:]
    }

    private static let table: Mutex<Table> = Mutex(Table())

    /// Defers `adding` until the first look-up, so that a test which looks up no member spends no time on the table.
    public static func later(_ adding: @escaping @MainActor () -> Void) { table.withLock { $0.pending.append(adding) } }

    /// Adds a method under its selector, or under its Swift name if it may be a delegate's.
    public static func add<Owner, Result>(
        _ name: String, of _: Owner.Type, method: @escaping @MainActor (Owner, Arguments) -> Result
    ) {
        let member = Member { (owner: Owner, arguments) in method(owner, arguments) }
        add(name, of: Owner.self, member)
    }

    /// Adds a property. The key path only gives its type, since a write through one would call the getter too.
    public static func add<Owner, Value>(
        _ name: String, property _: KeyPath<Owner, Value>, setter: @escaping @MainActor (Owner, Value) -> Void
    ) {
        let member = Member(type: Value.self) { (owner: Owner, arguments) in setter(owner, arguments[0]) }
        add(name, of: Owner.self, member)
    }

    /// Records a member that the app has and its copy lacks, so that a test which needs it is stopped.
    public static func addCut(_ name: String, ofClassNamed owner: String) {
        // This is called before `main`. The insertion is deferred, because a simulation has yet to choose the seed for
        // hashing.
        later { table.withLock { _ = $0.cut[owner, default: []].insert(name) } }
    }

    static func add(_ name: String, of owner: Any.Type, _ member: Member) {
        let owner = ObjectIdentifier(owner)
        table.withLock { table in
            guard table.members[name]?.contains(where: { $0.owner == owner }) != true else { return }
            table.members[name, default: []].append((owner, member))
        }
    }

    /// The member of the object's class or of its nearest superclass. It traps if that member was cut.
    package static func member(_ name: String, of object: Any) -> Member? {
        let (candidates, cut) = read { ($0.members[name] ?? [], $0.cut) }
        guard !candidates.isEmpty || !cut.isEmpty else { return nil }
        var next: AnyClass? = Swift.type(of: object) as? AnyClass
        while let owner = next {
            if let found = candidates.first(where: { $0.owner == ObjectIdentifier(owner) }) { return found.member }
            let className = String(String(describing: owner).prefix { $0 != "<" })
            if cut[className]?.contains(name) == true { RunnelGap.trap("\(className).\(name), which was left out") }
            next = _getSuperclass(owner)
        }
        // Its owner may be a protocol.
        return candidates.first { $0.member.isOf(object) }?.member
    }

    /// Whether the app has a class of this name, some of which was cut.
    package static func hasCut(inClassNamed name: String) -> Bool { read { $0.cut[name] != nil } }

    /// Held while the table is filled, so that a second thread never sees half of it.
    private static let filling: NSRecursiveLock = NSRecursiveLock()

    private static func read<Value: Sendable>(_ value: (Table) -> Value) -> Value {
        if table.withLock({ !$0.pending.isEmpty }) {
            filling.withLock {
                for adding in table.withLock({ $0.pending }) { unsafeBitCast(adding, to: (() -> Void).self)() }
                table.withLock { $0.pending = [] }
            }
        }
        return table.withLock { value($0) }
    }
}
