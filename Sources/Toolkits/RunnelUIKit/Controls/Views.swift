#if canImport(UIKit)
import UIKit

extension ViewBindings {
    /// Hides or shows the view.
    public var isHidden: Binder<Bool, Never> { Binder(base) { view, isHidden in view.isHidden = isHidden } }

    /// Shows or hides the view.
    public var isVisible: Binder<Bool, Never> { Binder(base) { view, isVisible in view.isHidden = !isVisible } }

    /// Sets the name that VoiceOver gives the view.
    public var accessibleLabel: Binder<String, Never> {
        Binder(base) { view, label in view.accessibilityLabel = label }
    }
}

extension ViewBindings where Base: UILabel {
    /// Shows text. `nil` is empty.
    public var text: Binder<String?, Never> { Binder(base) { label, text in label.text = text } }
}

extension ViewBindings where Base: UIImageView {
    /// Shows an image, or nothing.
    public var image: Binder<UIImage?, Never> { Binder(base) { view, image in view.image = image } }
}

extension ViewBindings where Base: UIActivityIndicatorView {
    /// Starts or stops the indicator.
    public var isSpinning: Binder<Bool, Never> {
        Binder(base) { indicator, isSpinning in
            if isSpinning { indicator.startAnimating() } else { indicator.stopAnimating() }
        }
    }
}
#endif
