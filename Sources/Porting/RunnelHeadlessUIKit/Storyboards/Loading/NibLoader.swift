import RunnelHeadlessFoundation
import RunnelPortRuntime

/// Makes the objects of a nib, of a storyboard's scene, or of one prototype cell.
///
/// It loads in UIKit's order: every object is initialised, then outlets and actions are connected, and then each object
/// gets `awakeFromNib()`. A scene is loaded in two such rounds, the second when its controller needs its view. The loader
/// lasts as long as the controller, so it holds no object beyond a round.
@MainActor
final class NibLoader {
    private struct Weak {
        weak var object: AnyObject?
    }

    let file: InterfaceFile
    let storyboard: UIStoryboard?
    /// The scene's controller, which is the source of its segues.
    weak var controller: UIViewController?
    /// The segue that is bringing this scene, while it loads.
    var origin: SegueTemplate.Origin?
    var triggers: [String: SegueTemplate.Trigger] = [:]
    /// For a prototype cell, the loader of its scene.
    private let scene: NibLoader?
    private var objects: [String: Weak] = [:]
    private var round: [(element: InterfaceElement, object: NSObject)] = []
    private var connections: [InterfaceElement] = []

    init(_ file: InterfaceFile, storyboard: UIStoryboard? = nil, scene: NibLoader? = nil) {
        (self.file, self.storyboard, self.scene) = (file, storyboard, scene)
    }

    var sceneLoader: NibLoader { scene?.sceneLoader ?? self }

    func object(_ id: String?) -> AnyObject? { id.flatMap { objects[$0]?.object } ?? scene?.object(id) }

    /// Lets an object that is made elsewhere, such as a nib's owner, stand for an element.
    func supply(_ object: AnyObject?, for element: InterfaceElement) {
        objects[element.id] = Weak(object: object)
        connections += element.list("connections")
    }

    // MARK: Rounds

    /// Runs `making`, connects the outlets and actions of the objects that it made, and calls their `awakeFromNib()`.
    ///
    /// - Parameter isLast: Whether no later round could make the other end of a connection.
    func load<Result>(isLast: Bool = true, _ making: () -> Result) -> Result {
        let result = making()
        let made = round
        round = []
        for (element, object) in made { setRuntimeAttributes(of: object, from: element) }
        // An outlet's `didSet` may load the view. That starts another round, which needs the connections that are not
        // ready yet, so those stay in the list.
        let ready = connections.filter(canConnect)
        connections.removeAll(where: canConnect)
        if isLast, let lost = connections.first {
            RunnelGap.qualify("an \(lost.tag) in \(file.name) was not connected")
        }
        connect(ready)
        for (_, object) in made { (object as? UIResponder)?.awakeFromNib() }
        return result
    }

    /// Returns a function that makes a new cell from a prototype.
    func maker<View: UIView>(of prototype: InterfaceElement) -> () -> View {
        { [self] in
            let loader = NibLoader(file, storyboard: storyboard, scene: self)
            return loader.load { loader.make(prototype) }
        }
    }

    // MARK: Objects

    func make<Object>(_ element: InterfaceElement) -> Object {
        let made = make(element, creator: nil)
        guard let object = made as? Object else {
            RunnelGap.trap(
                "the \(element.tag) at line \(element.line) of \(file.name), which is no \(Object.self) here")
        }
        return object
    }

    /// - Parameter creator: Makes a controller in place of `init(coder:)`, unless it returns nil.
    func make(_ element: InterfaceElement, creator: ((NSCoder) -> UIViewController?)?) -> NSObject {
        let (type, coder) = (objectClass(of: element), NibCoder(element, loader: self))
        if let created = creator?(coder) {
            guard coder.hasDecoded else {
                raiseException(
                    "Custom instantiated view controller must call -[super initWithCoder:] with the coder argument that was passed into the instantiation callback."
                )
            }
            guard sequence(first: Swift.type(of: created), next: _getSuperclass).contains(where: { $0 == type }) else {
                raiseException("Custom instantiated \(Swift.type(of: created)) must be kind of class \(type).")
            }
            return created
        }
        let made: NSObject? =
            switch type {
            case let type as UIView.Type: type.init(coder: coder)
            case let type as UIViewController.Type: type.init(coder: coder)
            case let type as UIBarItem.Type: type.init(coder: coder)
            case let type as UINavigationItem.Type: type.init(coder: coder)
            case let type as UICollectionViewLayout.Type: type.init(coder: coder)
            case let type as UIGestureRecognizer.Type: decode(element, into: type.makeRecognizer())
            default: decode(element, into: type.makeObject())
            }
        guard let made else { raiseException("\(type).init(coder:) returned nil for an object of \(file.name).") }
        // An app's `init(coder:)` may not pass the coder to `super`, and then the object has not been added yet.
        if object(element.id) !== made { add(made, for: element) }
        return made
    }

    func add(_ object: NSObject, for element: InterfaceElement) {
        supply(object, for: element)
        round.append((element, object))
    }

    /// Gives an object the settings of an element, and makes the objects inside that.
    @discardableResult
    func decode(_ element: InterfaceElement, into object: NSObject) -> NSObject {
        add(object, for: element)
        let reader = InterfaceReader(element, in: file)
        if object is UnmodelledView || element["customClass"] == "\(type(of: object))" {
            _ = reader.attribute("customClass")
        }
        switch object {
        case let view as UIView: decode(view, from: reader)
        case let controller as UIViewController: decode(controller, from: reader)
        default: decodePart(object, from: reader)
        }
        if !(object is UnmodelledView) { reader.finish() }
        return object
    }
}

/// What `init(coder:)` is given.
private final class NibCoder: NSCoder, InterfaceDecoder {
    private let element: InterfaceElement
    private let loader: NibLoader
    private(set) var hasDecoded: Bool = false

    init(_ element: InterfaceElement, loader: NibLoader) { (self.element, self.loader) = (element, loader) }

    func decode(into object: NSObject) {
        hasDecoded = true
        loader.decode(element, into: object)
    }
}
