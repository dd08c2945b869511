#if GTK
/// A type that can be read from and written to a property or a signal's argument.
///
/// `Int` stands for every integer, enumeration and flags type, `Double` for both floating-point types, and `GTKObject?`
/// for every class.
public protocol GTKValue {
    /// The GLib type that carries the value. GLib converts between it and a property's own type.
    static var gType: GType { get }

    /// Reads a `GValue` of type ``gType``.
    @MainActor init(gValue: UnsafePointer<GValue>)

    /// Writes to a `GValue` of type ``gType``.
    @MainActor func write(to gValue: UnsafeMutablePointer<GValue>)
}

extension Bool: GTKValue {
    /// `G_TYPE_BOOLEAN`.
    public static var gType: GType { runnel_type_boolean() }
    /// Reads a Boolean.
    public init(gValue: UnsafePointer<GValue>) { self = g_value_get_boolean(gValue) != 0 }
    /// Writes a Boolean.
    public func write(to gValue: UnsafeMutablePointer<GValue>) { g_value_set_boolean(gValue, self ? 1 : 0) }
}

extension Int: GTKValue {
    /// `G_TYPE_INT64`.
    public static var gType: GType { runnel_type_int64() }
    /// Reads an integer.
    public init(gValue: UnsafePointer<GValue>) { self.init(g_value_get_int64(gValue)) }
    /// Writes an integer.
    public func write(to gValue: UnsafeMutablePointer<GValue>) { g_value_set_int64(gValue, gint64(self)) }
}

extension Double: GTKValue {
    /// `G_TYPE_DOUBLE`.
    public static var gType: GType { runnel_type_double() }
    /// Reads a floating-point number.
    public init(gValue: UnsafePointer<GValue>) { self = g_value_get_double(gValue) }
    /// Writes a floating-point number.
    public func write(to gValue: UnsafeMutablePointer<GValue>) { g_value_set_double(gValue, self) }
}

extension String: GTKValue {
    /// `G_TYPE_STRING`.
    public static var gType: GType { runnel_type_string() }
    /// Reads a string. `NULL` reads as empty.
    public init(gValue: UnsafePointer<GValue>) { self = g_value_get_string(gValue).map { String(cString: $0) } ?? "" }
    /// Writes a string. A null character, which would cut it short, becomes U+FFFD.
    public func write(to gValue: UnsafeMutablePointer<GValue>) { g_value_set_string(gValue, withoutNulls) }

    var withoutNulls: String {
        utf8.contains(0) ? String(UnicodeScalarView(unicodeScalars.map { $0 == "\0" ? "\u{FFFD}" : $0 })) : self
    }
}

extension GTKObject?: GTKValue {
    /// `G_TYPE_OBJECT`.
    public static var gType: GType { runnel_type_object() }
    /// Reads an object of any class.
    @MainActor public init(gValue: UnsafePointer<GValue>) { self = g_value_get_object(gValue).map { GTKObject($0) } }
    /// Writes an object.
    @MainActor public func write(to gValue: UnsafeMutablePointer<GValue>) { g_value_set_object(gValue, self?.object) }
}

@MainActor
extension GTKValue {
    init(converting source: UnsafePointer<GValue>) {
        self = GValue.with(Self.gType) { gValue in
            GValue.convert(source, to: gValue)
            return Self(gValue: gValue)
        }
    }

    func write(convertingTo destination: UnsafeMutablePointer<GValue>) {
        GValue.with(Self.gType) { gValue in
            write(to: gValue)
            GValue.convert(gValue, to: destination)
        }
    }
}

extension GValue {
    fileprivate static func convert(_ source: UnsafePointer<GValue>, to destination: UnsafeMutablePointer<GValue>) {
        let (from, to) = (source.pointee.g_type, destination.pointee.g_type)
        // GLib has no conversions for interfaces, such as `GListModel`.
        if [from, to].allSatisfy({ g_type_is_a($0, runnel_type_object()) != 0 }) {
            return g_value_set_object(destination, g_value_get_object(source))
        }
        let isConverted = g_value_transform(source, destination) != 0
        guard isConverted else { fatalError("A \(from.typeName) cannot be converted to a \(to.typeName).") }
    }

    /// Lends `body` an empty value of `type`.
    static func with<Result>(_ type: GType, _ body: (UnsafeMutablePointer<GValue>) -> Result) -> Result {
        var value = GValue()
        g_value_init(&value, type)
        defer { g_value_unset(&value) }
        return body(&value)
    }
}

extension GType {
    var typeName: String { g_type_name(self).map { String(cString: $0) } ?? "nothing" }
}
#endif
