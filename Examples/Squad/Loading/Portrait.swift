import Foundation

/// A head and shoulders for a made-up player, drawn here so that the sample squad points at no host.
struct Portrait {
    private static let side: Int = 96
    private static let skins: [UInt32] = [0xF2_D0B6, 0x7A_4E33, 0xE3_B38E, 0xC6_8E63, 0x9C_6B46]
    private static let hairs: [UInt32] = [0xA8_7B3F, 0x1F_1B18, 0x4A_3222]

    /// The colours of the backdrop, the shirt, the skin and the hair.
    private let palette: [UInt32]

    init(seed: Int, line: Position.Line?) {
        let (backdrop, shirt): (UInt32, UInt32) =
            switch line {
            case .goal: (0xFB_F0D0, 0xE0_A100)
            case .defence: (0xDA_E7F8, 0x1C_5FB8)
            case .midfield: (0xD9_F0E1, 0x22_8B53)
            case .attack, nil: (0xF9_DEDC, 0xC4_352B)
            }
        palette = [backdrop, shirt, Self.skins[seed % Self.skins.count], Self.hairs[seed % Self.hairs.count]]
    }

    /// The picture as a BMP file, the simplest format that every toolkit reads.
    var dataURL: String {
        let pixelOffset = 14 + 40 + 4 * UInt32(palette.count)
        let (side, area) = (UInt32(Self.side), UInt32(Self.pixels.count))
        let onePlaneOfEightBits: UInt32 = 0x0008_0001
        let fileHeader: [UInt32] = [pixelOffset + area, 0, pixelOffset]
        let imageHeader: [UInt32] = [40, side, side, onePlaneOfEightBits, 0, area, 0, 0, UInt32(palette.count), 0]
        let header = (fileHeader + imageHeader + palette).flatMap { withUnsafeBytes(of: $0.littleEndian, Array.init) }
        return "data:image/bmp;base64," + (Data("BM".utf8) + header + Self.pixels).base64EncodedString()
    }

    /// Indices into the palette, from the bottom row up.
    private static let pixels: [UInt8] = (0..<side * side).map { index in
        func isInDisc(atHeight height: Double, radius: Double) -> Bool {
            hypot(Double(index % side) - 47.5, Double(index / side) - height) < radius
        }
        if isInDisc(atHeight: 59, radius: 21), !isInDisc(atHeight: 47, radius: 23) { return 3 }
        if isInDisc(atHeight: 55, radius: 20) || isInDisc(atHeight: 32, radius: 8) { return 2 }
        return isInDisc(atHeight: -8, radius: 41) ? 1 : 0
    }
}
