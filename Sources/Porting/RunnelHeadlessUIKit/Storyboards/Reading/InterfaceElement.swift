/// An element of the XML that Interface Builder saves.
final class InterfaceElement {
    let tag: String
    let line: Int
    var attributes: [String: String]
    var children: [InterfaceElement] = []
    var text: String = ""
    weak var parent: InterfaceElement?

    init(tag: String, attributes: [String: String], line: Int) {
        (self.tag, self.attributes, self.line) = (tag, attributes, line)
    }

    subscript(name: String) -> String? { attributes[name] }

    var id: String { self["id"] ?? "" }
    var descendants: [InterfaceElement] { children.flatMap { [$0] + $0.descendants } }

    /// The elements in its child that has this tag, such as its `subviews`.
    func list(_ tag: String) -> [InterfaceElement] { children.filter { $0.tag == tag }.flatMap(\.children) }

    /// Applies the size-class variations for an iPhone in portrait. The views and constraints that they uninstall are
    /// marked `excluded`.
    func applyVariations() {
        let traits: Set<Substring> = ["default", "widthClass=compact", "heightClass=regular"]
        let variations = children.filter { $0.tag == "variation" }
        children.removeAll { $0.tag == "variation" }
        for variation in variations where traits.isSuperset(of: variation["key"]?.split(separator: "-") ?? []) {
            attributes.merge(variation.attributes.filter { $0.key != "key" }) { $1 }
            for change in variation.children where change.tag != "mask" {
                children.removeAll { $0["key"] == change["key"] }
                children.append(change)
            }
            for rule in variation.list("mask") {
                let subject = (list("subviews") + list("constraints")).first { $0.id == rule["reference"] }
                subject?.attributes["excluded"] = rule.tag == "exclude" ? "YES" : nil
            }
        }
    }
}
