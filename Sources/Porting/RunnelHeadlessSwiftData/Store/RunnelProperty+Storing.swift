import Foundation
import RunnelPortRuntime

extension RunnelProperty {
    /// An attribute's value as a fetch will give it: a structure keeps only what it encodes.
    func stored(_ value: Any) -> Any {
        guard let present = unwrapped(value) else { return value }
        if options.contains(.transformed) { RunnelGap.trap("ValueTransformer", .name) }
        if type.isScalar { return value }
        guard !(type.base is AnyClass), let codable = present as? any Codable, let copy = try? recoded(codable) else {
            RunnelGap.trap("\(title), which is a class or does not decode what it encodes")
        }
        return copy
    }

    private func recoded<Value: Codable>(_ value: Value) throws -> Value {
        let (encoder, decoder) = (JSONEncoder(), JSONDecoder())
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
        decoder.nonConformingFloatDecodingStrategy = .convertFromString(
            positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
        let data = try encoder.encode(value)
        if try !Self.fitsColumns(value, encodedAs: JSONSerialization.jsonObject(with: data, options: .fragmentsAllowed))
        {
            RunnelGap.qualify("\(title) is not encoded by its properties' names, which may end the app on iOS")
        }
        return try decoder.decode(Value.self, from: data)
    }

    /// A device gives a structure one column for each of its properties, and fills them by the keys that it encodes.
    private static func fitsColumns(_ value: Any, encodedAs json: @autoclosure () throws -> Any) throws -> Bool {
        let mirror = Mirror(reflecting: value)
        guard mirror.displayStyle == .struct, !(value is any RawRepresentable), !ValueType(mirror.subjectType).isScalar
        else { return true }
        return try (json() as? [String: Any])?.allSatisfy { key, json in
            guard let member = mirror.descendant(key) else { return false }
            return try unwrapped(member).map { try fitsColumns($0, encodedAs: json) } ?? true
        } ?? false
    }
}
