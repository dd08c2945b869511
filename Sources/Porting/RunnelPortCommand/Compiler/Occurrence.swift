/// One place where the compiler saw a symbol. The numbers are those of the toolchain's indexstore.h.
struct Occurrence {
    struct Symbol: Hashable {
        enum Kind: UInt32 {
            case other = 0
            case module = 1
            case macro = 4
            case `enum`, `struct`, `class`, `protocol`, `extension`
            case instanceMethod = 16
            case parameter = 25
        }

        /// Unique in a program.
        let id: String
        let name: String
        var kind: Kind = .other
        var isUnitTest: Bool = false

        /// The `load` of `load(page:)`.
        var baseName: String { String(name.prefix { $0 != "(" }) }
    }

    struct Roles: OptionSet {
        let rawValue: UInt64

        static let definition: Roles = Roles(rawValue: 1 << 1)
        static let implicit: Roles = Roles(rawValue: 1 << 8)
        static let childOf: Roles = Roles(rawValue: 1 << 9)
        static let baseOf: Roles = Roles(rawValue: 1 << 10)
        static let extendedBy: Roles = Roles(rawValue: 1 << 14)
    }

    let symbol: Symbol
    var roles: Roles = []
    var line: Int = 0
    var relations: [(roles: Roles, symbol: Symbol)] = []

    func related(by role: Roles) -> Symbol? { relations.first { $0.roles.contains(role) }?.symbol }
}
