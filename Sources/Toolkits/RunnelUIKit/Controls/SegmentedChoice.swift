#if canImport(UIKit)
import UIKit

/// A segmented control that offers a choice of values.
///
///     SegmentedChoice(control, options: Order.allCases, title: \.title).selection.bind(to: model, \.order)
@MainActor
public struct SegmentedChoice<Option: Equatable> {
    /// The chosen option. Writing a value that is not among the options leaves the choice as it is.
    public let selection: ControlProperty<Option>

    /// Fills `control` with `options`, of which there must be at least one, and chooses the first.
    public init(_ control: UISegmentedControl, options: [Option], title: (Option) -> String) {
        selection = control.runnel.selectedIndex.choosing(from: options)
        control.removeAllSegments()
        for (index, option) in options.enumerated() {
            control.insertSegment(withTitle: title(option), at: index, animated: false)
        }
        control.selectedSegmentIndex = 0
    }
}
#endif
