import Runnel
import UIKit

/// A screen for a model, which stacks its views from the top down. Its bindings last as long as it does.
class ColumnController<Model>: UIViewController {
    let model: Model
    let bag: CancellableBag = CancellableBag()

    init(model: Model) {
        self.model = model
        super.init(nibName: nil, bundle: nil)
    }

    @available(*, unavailable)
    required init?(coder: NSCoder) {
        fatalError("The showcase has no storyboards.")
    }

    /// Lays out `views`. The last one takes the height that is left.
    func stack(_ views: UIView...) {
        let column = UIStackView(arrangedSubviews: views)
        column.axis = .vertical
        column.spacing = 8
        column.translatesAutoresizingMaskIntoConstraints = false
        for view in views.dropLast() { view.setContentHuggingPriority(.defaultHigh, for: .vertical) }
        view.backgroundColor = .systemBackground
        view.addSubview(column)
        let margins = view.layoutMarginsGuide
        NSLayoutConstraint.activate([
            column.topAnchor.constraint(equalTo: margins.topAnchor, constant: 8),
            column.bottomAnchor.constraint(equalTo: margins.bottomAnchor),
            column.leadingAnchor.constraint(equalTo: margins.leadingAnchor),
            column.trailingAnchor.constraint(equalTo: margins.trailingAnchor),
        ])
    }
}
