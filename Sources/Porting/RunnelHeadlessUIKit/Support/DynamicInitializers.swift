// UIKit makes an instance of an app's class with an initialiser that is not `required`, and Swift cannot call such an
// initialiser on a metatype. But a convenience initialiser dispatches to the subclass's designated one, and has the
// calling convention of a static method. So each pair below declares one symbol twice: as a convenience initialiser,
// which supplies the body, and as a static method, which can be called on a metatype.

extension NSObject {
    @_silgen_name("runnel_uikit_makeObject") static func makeObject() -> NSObject
    @_silgen_name("runnel_uikit_makeObject") @usableFromInline convenience init(dynamically _: Void) { self.init() }
}

extension UIView {
    @_silgen_name("runnel_uikit_makeView") static func makeView() -> UIView
    @_silgen_name("runnel_uikit_makeView") @usableFromInline convenience init(dynamicView _: Void) {
        self.init(frame: .zero)
    }
}

extension UITableViewCell {
    @_silgen_name("runnel_uikit_makeCell") static func makeCell(_ identifier: __owned String) -> UITableViewCell
    @_silgen_name("runnel_uikit_makeCell") @usableFromInline convenience init(dynamically identifier: String) {
        self.init(style: .default, reuseIdentifier: identifier)
    }
}

extension UITableViewHeaderFooterView {
    @_silgen_name("runnel_uikit_makeHeader") static func makeHeader(_ identifier: __owned String)
        -> UITableViewHeaderFooterView
    @_silgen_name("runnel_uikit_makeHeader") @usableFromInline convenience init(dynamically identifier: String) {
        self.init(reuseIdentifier: identifier)
    }
}

extension UIGestureRecognizer {
    @_silgen_name("runnel_uikit_makeRecognizer") static func makeRecognizer() -> UIGestureRecognizer
    @_silgen_name("runnel_uikit_makeRecognizer") @usableFromInline convenience init(dynamicRecognizer _: Void) {
        self.init(target: nil, action: nil)
    }
}

extension UIStoryboardSegue {
    @_silgen_name("runnel_uikit_makeSegue") static func makeSegue(
        _ identifier: __owned String?, _ source: __owned UIViewController, _ destination: __owned UIViewController
    ) -> UIStoryboardSegue
    @_silgen_name("runnel_uikit_makeSegue") @usableFromInline convenience init(
        dynamically identifier: String?, _ source: UIViewController, _ destination: UIViewController
    ) {
        self.init(identifier: identifier, source: source, destination: destination)
    }
}
