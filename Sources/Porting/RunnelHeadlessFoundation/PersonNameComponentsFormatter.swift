import Foundation
import RunnelPortRuntime

/// Writes a person's name in the default style, such as "Ada Lovelace".
///
/// The other styles depend on the user's settings, and other scripts have their own order and spacing, so those trap.
open class PersonNameComponentsFormatter: Formatter, @unchecked Sendable {
    /// How much of a name is written.
    public enum Style: Int, Sendable {
        case `default`, short, medium, long, abbreviated
    }

    /// How much of a name is written.
    open var style: Style = .default

    /// The given name and then the family name.
    open func string(from components: PersonNameComponents) -> String {
        guard [.default, .medium].contains(style) else { RunnelGap.trap("a person's name in the \(style) style") }
        let name = [components.givenName, components.familyName].compactMap(\.self).filter { !$0.isEmpty }
            .joined(separator: " ")
        guard name.range(of: #"[^\P{Letter}\p{Script=Latin}]"#, options: .regularExpression) == nil else {
            RunnelGap.trap("a person's name in a script other than Latin")
        }
        let others = [components.namePrefix, components.middleName, components.nameSuffix, components.nickname]
        if name.isEmpty, others.contains(where: { $0 != nil }) {
            RunnelGap.trap("a person's name that has no given name and no family name")
        }
        return name
    }

    open override func string(for obj: Any?) -> String? { (obj as? PersonNameComponents).map { string(from: $0) } }
}
