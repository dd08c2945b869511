import Foundation

/// Reads the packages that an app reaches, and adds their targets to its project. It solves no version conflicts.
struct PackageResolver: Sendable {
    private struct Reading {
        let package: Result<SwiftPackage, Refusal>
        var note: String?
    }

    private let finder: SourceFinder
    private let pins: Pins
    private let runner: ManifestRunner
    private let supplied: Set<String>
    private let excluded: [URL]

    init(sources: PackageSources, finder: SourceFinder, pins: Pins, excluding excluded: [URL]) {
        self.finder = finder
        self.pins = pins
        self.excluded = excluded
        runner = ManifestRunner(cache: sources.cache.following("manifests"), progress: sources.progress)
        supplied = sources.supplied
    }

    /// - Parameters:
    ///   - own: The app's own packages.
    ///   - uses: The products that each of the project's targets depends on, by the target's name.
    ///   - taken: The folders of `--package` that serve as pods.
    func resolve(own: [PackageReference], uses: [String: [ProductUse]], taken: [URL], in project: inout Project) throws
    {
        var packages: [String: Result<SwiftPackage, Refusal>] = [:]
        var traits: [String: Set<String>] = [:]
        var roots = own
        // Each round reads the packages that the previous round reached. It stops when a round finds nothing new.
        while true {
            var walk = PackageWalk(packages: packages, traits: traits, supplied: supplied)
            for root in roots { walk.enter(root) }
            let modules = project.targets.map { (uses[$0.name] ?? []).flatMap { walk.modules(of: $0) } }
            let unread = walk.unread.uniqued(by: \.identity)
            for (reference, reading) in zip(unread, unread.mapInParallel(read)) {
                try refuseIfBroken(reference, reading.package)
                packages[reference.identity] = reading.package
                project.notes += [reading.note].compactMap { $0 }
            }
            guard unread.isEmpty, walk.traits == traits else {
                traits = walk.traits
                continue
            }
            let extras = finder.given.filter {
                packages[$0.identity] == nil && $0.folder.holdsPackage && !taken.contains($0.folder)
            }
            guard extras.isEmpty || roots.count > own.count else {
                roots += extras.map {
                    PackageReference(
                        name: $0.identity, identity: $0.identity,
                        place: .folder($0.folder, .dependency(supportsLinux: true)))
                }
                continue
            }
            for (index, names) in modules.enumerated() { project.targets[index].dependencies += names }
            for target in walk.targets { try target.add(to: &project, excluding: excluded) }
            project.missing += walk.missing
            project.notes += walk.notes
            return
        }
    }

    /// It is an error if a package that the user wrote or named is there and cannot be read.
    private func refuseIfBroken(_ reference: PackageReference, _ result: Result<SwiftPackage, Refusal>) throws {
        guard case .failure(let refusal) = result else { return }
        var isUsers = finder.given.contains { $0.identity == reference.identity }
        if case .folder(let folder, .own) = reference.place {
            isUsers = folder.holdsPackage && !folder.isInside(anyOf: excluded)
        }
        if isUsers { throw Refusal("The package \(reference.name.printable) \(refusal.message)") }
    }

    private func read(_ reference: PackageReference) -> Reading {
        do {
            let (copy, origin) = try locate(reference)
            let package = try SwiftPackage(
                identity: reference.identity, folder: copy.folder, origin: origin, runner: runner)
            return Reading(package: .success(package), note: copy.note)
        } catch {
            return Reading(package: .failure(error as? Refusal ?? Refusal("cannot be read: \(error)")))
        }
    }

    private func locate(_ reference: PackageReference) throws -> (SourceFinder.Copy, Target.Origin) {
        let local = finder.localCopies(named: reference.identity).first(where: \.holdsPackage)
        let thirdParty = Target.Origin.dependency(supportsLinux: false)
        switch reference.place {
        case .folder(let folder, let origin):
            if origin == .own, folder.isInside(anyOf: excluded) { throw Refusal("is excluded") }
            if let folder = folder.onDisk, folder.holdsPackage { return (.init(folder: folder), origin) }
            return (.init(folder: local ?? folder), thirdParty)
        case .repository(let repository, let requirement):
            let pin = pins.commit(of: reference.identity, for: requirement)
            return (try finder.copy(of: repository, at: requirement, pin: pin, local: local), thirdParty)
        case .registry:
            guard let local else { throw Refusal("comes from a package registry, and no local copy was given") }
            return (.init(folder: local), thirdParty)
        }
    }
}
