import RunnelPortRuntime

/// Makes the controllers of a storyboard.
@MainActor @preconcurrency
open class UIStoryboard: NSObject {
    typealias Creator = (NSCoder) -> UIViewController?

    private let file: InterfaceFile

    /// Raises an exception if there is no such storyboard.
    public init(name: String, bundle storyboardBundleOrNil: Bundle?) {
        let bundle = storyboardBundleOrNil ?? .main
        guard let file = InterfaceFile.named(name, kind: "storyboard", in: bundle) else {
            raiseException(
                "Could not find a storyboard named '\(name)' in bundle \(bundle.bundleURL.lastPathComponent)",
                name: "NSInvalidArgumentException")
        }
        self.file = file
    }

    /// The storyboard that the bundle's Info.plist names for its first scene, or for the whole app.
    package static func main(of bundle: Bundle) -> UIStoryboard? {
        let manifest = bundle.infoDictionary?["UIApplicationSceneManifest"] as? [String: Any]
        let roles = manifest?["UISceneConfigurations"] as? [String: Any]
        let scene = (roles?[UISceneSession.Role.windowApplication.rawValue] as? [[String: Any]])?.first
        let name = scene?["UISceneStoryboardFile"] ?? bundle.infoDictionary?["UIMainStoryboardFile"]
        return (name as? String).map { UIStoryboard(name: $0, bundle: bundle) }
    }

    open func instantiateInitialViewController() -> UIViewController? { initialScene.map { instantiate($0) } }

    open func instantiateViewController(withIdentifier identifier: String) -> UIViewController {
        instantiate(scene(identifier))
    }

    /// Makes the initial controller with `creator`, or with `init(coder:)` if that gives nil.
    public func instantiateInitialViewController<ViewController: UIViewController>(
        creator: ((NSCoder) -> ViewController?)? = nil
    ) -> ViewController? {
        initialScene.flatMap { instantiate($0, creator: creator) as? ViewController }
    }

    /// Makes a controller with `creator`, or with `init(coder:)` if that gives nil.
    public func instantiateViewController<ViewController: UIViewController>(
        identifier: String, creator: ((NSCoder) -> ViewController?)? = nil
    ) -> ViewController {
        instantiate(scene(identifier), creator: creator) as! ViewController
    }

    func instantiate(_ element: InterfaceElement, creator: Creator? = nil, origin: SegueTemplate.Origin? = nil)
        -> UIViewController
    {
        checkThread("instantiateViewController")
        if element.tag == "viewControllerPlaceholder" {
            let (other, scene) = resolve(reference: element)
            return other.instantiate(scene, creator: creator, origin: origin)
        }
        let loader = NibLoader(file, storyboard: self)
        loader.origin = origin
        defer { loader.origin = nil }
        return loader.load(isLast: false) {
            guard let controller = loader.make(element, creator: creator) as? UIViewController else {
                raiseException(
                    "The class of the \(element.tag) at line \(element.line) of \(file.name) is not a view controller.")
            }
            let plain = Scene(loader: loader, element: element).topLevelObjects.filter { $0.tag == "customObject" }
            controller.interfaceObjects += plain.map { loader.make($0) as NSObject }
            return controller
        }
    }

    private var initialScene: InterfaceElement? { file.root["initialViewController"].flatMap { file.elements[$0] } }

    private func scene(_ identifier: String) -> InterfaceElement {
        let all = file.root.list("scenes").flatMap { $0.list("objects") }
        guard let found = all.first(where: { $0["storyboardIdentifier"] == identifier }) else {
            raiseException(
                "Storyboard (\(file.name)) doesn't contain a view controller with identifier '\(identifier)'",
                name: "NSInvalidArgumentException")
        }
        return found
    }

    private func resolve(reference: InterfaceElement) -> (UIStoryboard, InterfaceElement) {
        if let identifier = reference["bundleIdentifier"], identifier != file.bundle.bundleIdentifier {
            RunnelGap.trap("a reference from \(file.name) to a storyboard of \(identifier)")
        }
        let other = reference["storyboardName"].map { UIStoryboard(name: $0, bundle: file.bundle) } ?? self
        guard let scene = reference["referencedIdentifier"].map(other.scene) ?? other.initialScene, scene !== reference
        else {
            raiseException("\(other.file.name) has no initial view controller for the reference in \(file.name).")
        }
        return (other, scene)
    }
}
