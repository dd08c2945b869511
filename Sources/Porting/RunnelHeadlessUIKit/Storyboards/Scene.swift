/// A controller's part of a storyboard.
@MainActor
struct Scene {
    let loader: NibLoader
    let element: InterfaceElement

    /// The objects beside the controller, such as recognisers and loose views.
    var topLevelObjects: [InterfaceElement] {
        guard loader.storyboard != nil else { return [] }
        return element.parent?.children.filter { $0 !== element && !["placeholder", "exit"].contains($0.tag) } ?? []
    }

    var segues: [SegueTemplate] {
        ([element] + topLevelObjects).flatMap(\.descendants).filter { $0.tag == "segue" }.map {
            SegueTemplate($0, loader: loader)
        }
    }

    /// Gives the controller its view and its embedded children. Returns false if the scene has no view.
    func loadView(of controller: UIViewController) -> Bool {
        guard let root = element.children.first(where: { $0["key"] == "view" && $0.tag != "nil" }) else { return false }
        loader.load {
            let view: UIView = loader.make(root)
            view.place(at: UIScreen.main.bounds, isKnown: true)
            controller.view = view
            controller.interfaceObjects += topLevelObjects.filter { loader.object($0.id) == nil }.map {
                loader.make($0) as NSObject
            }
        }
        for segue in segues where segue.kind == "embed" { segue.trigger(sender: controller) }
        return true
    }
}

extension UIViewController {
    /// Loads its view from its scene, from its nib, or from a nib that is named after its class. Returns whether it did.
    func loadViewFromInterface() -> Bool {
        if scene?.loadView(of: self) == true { return true }
        guard
            let nib = nibName.map({ UINib(nibName: $0, bundle: nibBundle ?? scene?.loader.file.bundle) })
                ?? UINib.ofClass(type(of: self), in: nibBundle)
        else { return false }
        _ = nib.instantiate(withOwner: self)
        guard isViewLoaded else {
            raiseException("\(type(of: self)) loaded the \"\(nib.name)\" nib but the view outlet was not set.")
        }
        return true
    }
}
