/// A control that is on or off. As with every control in this file, setting its value from code sends no action.
open class UISwitch: UIControl {
    @_MainThread open var isOn: Bool = false
    @_MainThread open var onTintColor: UIColor?
    @_MainThread open var thumbTintColor: UIColor?

    open func setOn(_ on: Bool, animated: Bool) { isOn = on }

    override var primaryEvent: Event { .valueChanged }
    override var hasSizeOfItsOwn: Bool { true }

    override func userDidTap() {
        isOn.toggle()
        sendActions(for: .valueChanged)
    }

    override func describe(_ element: inout ScreenElement) {
        super.describe(&element)
        (element.kind, element.notes) = ("switch", [isOn ? "on" : "off"])
    }
}

/// A control for a number in a range.
open class UISlider: UIControl {
    private var storedValue: Float = 0

    /// It is kept within the range.
    open var value: Float {
        get { checked(storedValue) }
        set { storedValue = min(max(newValue, minimumValue), maximumValue) }
    }

    @_MainThread open var minimumValue: Float = 0 {
        didSet {
            if maximumValue < minimumValue { maximumValue = minimumValue }
            value = max(value, minimumValue)
        }
    }

    @_MainThread open var maximumValue: Float = 1 {
        didSet {
            if minimumValue > maximumValue { minimumValue = maximumValue }
            value = min(value, maximumValue)
        }
    }

    @_MainThread open var isContinuous: Bool = true
    @_MainThread open var minimumTrackTintColor: UIColor?
    @_MainThread open var maximumTrackTintColor: UIColor?

    open func setValue(_ value: Float, animated: Bool) { self.value = value }

    package func userDidSlide(to value: Float) {
        sendActions(for: .touchDown)
        self.value = value
        sendActions(for: .valueChanged)
        sendActions(for: .touchUpInside)
    }

    override var primaryEvent: Event { .valueChanged }
    override var hasSizeOfItsOwn: Bool { true }

    override func describe(_ element: inout ScreenElement) {
        super.describe(&element)
        (element.kind, element.notes) = ("slider", ["\(value)"])
    }
}

/// Two buttons that step a number.
open class UIStepper: UIControl {
    private var storedValue: Double = 0

    /// It is kept within the range.
    open var value: Double {
        get { checked(storedValue) }
        set { storedValue = min(max(newValue, minimumValue), maximumValue) }
    }

    @_MainThread open var minimumValue: Double = 0 { didSet { value = max(value, minimumValue) } }
    @_MainThread open var maximumValue: Double = 100 { didSet { value = min(value, maximumValue) } }
    @_MainThread open var stepValue: Double = 1
    @_MainThread open var wraps: Bool = false

    override var primaryEvent: Event { .valueChanged }
    override var hasSizeOfItsOwn: Bool { true }

    override func describe(_ element: inout ScreenElement) {
        super.describe(&element)
        (element.kind, element.notes) = ("stepper", ["\(value)"])
        element.children = [
            button("Decrement", adding: -stepValue, until: minimumValue, wrappingTo: maximumValue),
            button("Increment", adding: stepValue, until: maximumValue, wrappingTo: minimumValue),
        ]
    }

    private func button(_ name: String, adding step: Double, until end: Double, wrappingTo start: Double)
        -> ScreenElement
    {
        ScreenElement(kind: "button", texts: [name], isEnabled: wraps || value != end) { [self] in
            value = value == end ? start : value + step
            sendActions(for: .valueChanged)
        }
    }
}

/// The spinner above a list that is pulled down.
open class UIRefreshControl: UIControl {
    /// Makes a control that is at rest.
    public init() { super.init(frame: .zero) }
    /// Makes a control that is at rest.
    public override init(frame: CGRect) { super.init(frame: frame) }
    /// Makes a control from a storyboard or a nib.
    public required init?(coder: NSCoder) { super.init(coder: coder) }

    private var isSpinning: Bool = false { didSet { checkThread("isRefreshing") } }

    open var isRefreshing: Bool { checked(isSpinning) }
    @_MainThread open var attributedTitle: NSAttributedString?

    /// It is ignored outside a window, as it has been since iOS 17.
    open func beginRefreshing() {
        guard window != nil else { return logWarning("A UIRefreshControl in no window cannot begin refreshing.") }
        isSpinning = true
    }

    open func endRefreshing() { isSpinning = false }

    func userDidPull() {
        guard isEnabled, !isRefreshing else { return }
        isSpinning = true
        sendActions(for: .valueChanged)
    }

    override var primaryEvent: Event { .valueChanged }

    override func describe(_ element: inout ScreenElement) {
        (element.kind, element.notes) = ("spinner", ["refreshing"])
        element.isHidden = element.isHidden || !isRefreshing
    }
}
