import Foundation

extension Project {
    /// Tidies the targets that the readers gathered, so that their names are unique and their dependencies have no
    /// cycle.
    mutating func finish(excluding excluded: [URL]) {
        let gathered = targets.filter { $0.origin == .own } + targets.filter { $0.origin != .own }
        targets = gathered.uniqued(by: \.name)
        for (name, twins) in Dictionary(grouping: gathered, by: \.name).sorted(by: { $0.key < $1.key })
        where twins.contains(where: { $0.sources != twins[0].sources }) {
            let example = twins[0].sources.first.map { ", with \($0.path(from: root))," } ?? ""
            notes.append("\(twins.count) targets make a module named \(name). The first\(example) was kept.")
        }

        let names = Set(targets.map(\.name))
        targets = targets.map { target in
            var target = target
            let skipped = target.origin == .own ? excluded : []
            target.sources = target.sources.filter { !$0.isInside(anyOf: skipped) }.uniqued(by: \.path)
            target.bundle.resources = target.bundle.resources.filter { !$0.source.isInside(anyOf: skipped) }
                .uniqued(by: \.path)
            target.dependencies = target.dependencies.filter { $0 != target.name && names.contains($0) }.uniqued()
            if case .tests(let host?) = target.kind, !names.contains(host) { target.kind = .tests(host: nil) }
            return target
        }
        removeCycles()

        missing = missing.uniqued(by: \.name).compactMap { first in
            let modules = missing.filter { $0.name == first.name }.flatMap(\.modules).uniqued()
            guard modules.isEmpty || !names.isSuperset(of: modules) else { return nil }
            return Missing(
                name: first.name.printable, reason: first.reason.printable,
                modules: modules.filter { !names.contains($0) })
        }
        notes = notes.map(\.printable).uniqued()
    }

    /// Drops each dependency that would close a cycle.
    private mutating func removeCycles() {
        let places = Dictionary(uniqueKeysWithValues: zip(targets.map(\.name), targets.indices))
        var entered: Set<String> = []
        var finished: Set<String> = []
        func visit(_ name: String) {
            guard entered.insert(name).inserted, let index = places[name] else { return }
            targets[index].dependencies.forEach(visit)
            targets[index].dependencies.removeAll { !finished.contains($0) }
            finished.insert(name)
        }
        targets.map(\.name).forEach(visit)
    }
}

extension Project.Missing {
    static let notSwift: String = "is written in Objective-C or C++"
}

extension BundleContents {
    /// `entries` are those of its Info.plist.
    init(resources: [Resource], entries: [String: Any]) throws {
        self.init(
            resources: resources,
            info: try PropertyListSerialization.data(fromPropertyList: entries, format: .xml, options: 0))
    }
}
