import RunnelHeadlessFoundation

/// Makes the objects of a xib.
@MainActor @preconcurrency
open class UINib: NSObject {
    // swift-format-ignore: AllPublicDeclarationsHaveDocumentation
    /// An option for loading.
    public struct OptionsKey: RawRepresentable, Hashable, Sendable {
        public static let externalObjects: Self = Self(rawValue: "UINibExternalObjects")

        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }
    }

    let name: String
    private let bundle: Bundle

    /// Names a nib, which is not looked for until it is instantiated.
    public init(nibName name: String, bundle bundleOrNil: Bundle?) {
        (self.name, bundle) = (name, bundleOrNil ?? .main)
    }

    /// Returns the top-level objects.
    open func instantiate(withOwner ownerOrNil: Any?, options optionsOrNil: [OptionsKey: Any]? = nil) -> [Any] {
        checkThread()
        guard let file = InterfaceFile.named(name, kind: "xib", in: bundle) else {
            raiseException("Could not load NIB in bundle: '\(bundle.bundleURL.lastPathComponent)' with name '\(name)'")
        }
        var given = optionsOrNil?[.externalObjects] as? [String: Any] ?? [:]
        // With no owner, its outlets raise an exception, as they do on a device.
        given["IBFilesOwner"] = ownerOrNil ?? NSObject()
        let (loader, externalObjects) = (NibLoader(file), given.mapValues { $0 as AnyObject })
        defer { withExtendedLifetime(externalObjects) {} }
        let objects = loader.load {
            file.root.list("objects").compactMap { element -> NSObject? in
                guard element.tag == "placeholder" else { return loader.make(element) as NSObject }
                let external = externalObjects[element["placeholderIdentifier"] ?? ""]
                loader.supply(external, for: element)
                if let external = external as? NSObject { loader.setRuntimeAttributes(of: external, from: element) }
                return nil
            }
        }
        if let ownerOrNil { Self.keepForThisTurn(objects, for: ownerOrNil) }
        return objects
    }

    /// UIKit autoreleases the top-level objects, so an owner's weak outlet to one is good until the run loop turns.
    private static func keepForThisTurn(_ objects: [NSObject], for owner: Any) {
        guard let owner = owner as? UIResponder else { return runLater { withExtendedLifetime(objects) {} } }
        // The owner holds the objects, so that they are freed with it if a test checks for leaks before the next turn.
        owner.interfaceObjects += objects
        let kept = Set(objects.map(ObjectIdentifier.init))
        runLater { [weak owner] in owner?.interfaceObjects.removeAll { kept.contains(ObjectIdentifier($0)) } }
    }

    private static var byClass: [ObjectIdentifier: UINib?] = [:]

    /// The nib that is named after a class. For `TrailViewController`, that is TrailView.xib or else
    /// TrailViewController.xib.
    static func ofClass(_ type: UIViewController.Type, in bundle: Bundle?) -> UINib? {
        if bundle == nil, let known = byClass[ObjectIdentifier(type)] { return known }
        let (full, home) = (String(describing: type), bundle ?? RunnelFoundation.bundle(for: type))
        let names = full.hasSuffix("ViewController") ? [String(full.dropLast("Controller".count)), full] : [full]
        let nib = names.first { home.url(forResource: $0, withExtension: "nib") != nil }.map {
            UINib(nibName: $0, bundle: home)
        }
        if bundle == nil { byClass[ObjectIdentifier(type)] = .some(nib) }
        return nib
    }
}

extension Bundle {
    /// Returns the top-level objects of a nib.
    @MainActor @preconcurrency @discardableResult
    public func loadNibNamed(_ name: String, owner: Any?, options: [UINib.OptionsKey: Any]? = nil) -> [Any]? {
        UINib(nibName: name, bundle: self).instantiate(withOwner: owner, options: options)
    }
}
