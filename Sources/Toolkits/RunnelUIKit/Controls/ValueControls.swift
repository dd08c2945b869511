#if canImport(UIKit)
import UIKit

extension ViewBindings where Base: UISwitch {
    /// Whether it is switched on.
    public var isOn: ControlProperty<Bool> {
        ControlProperty(base, get: { $0.isOn }, set: { $0.isOn = $1 }, changes: events(.valueChanged))
    }
}

extension ViewBindings where Base: UISlider {
    /// Where the thumb is.
    public var value: ControlProperty<Float> {
        ControlProperty(base, get: { $0.value }, set: { $0.value = $1 }, changes: events(.valueChanged))
    }
}

extension ViewBindings where Base: UISegmentedControl {
    /// The index of the chosen segment, or `UISegmentedControl.noSegment`. See also ``SegmentedChoice``.
    public var selectedIndex: ControlProperty<Int> {
        ControlProperty(
            base,
            get: { $0.selectedSegmentIndex },
            set: { $0.selectedSegmentIndex = $1 },
            changes: events(.valueChanged)
        )
    }
}
#endif
