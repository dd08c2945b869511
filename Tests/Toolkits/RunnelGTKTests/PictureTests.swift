#if GTK
import Foundation
import RunnelGTKProbe
import XCTest

final class PictureTests: WidgetTestCase {
    private static func image(width: Int, height: Int = 1) -> Data {
        Data("P6 \(width) \(height) 255\n".utf8) + Data(count: min(3 * width * height, 100_000))
    }

    func testALargeImageIsScaledDownInProportion() throws {
        let texture = try GTKTexture(data: Self.image(width: 200, height: 100), maximumSide: 50)
        XCTAssertEqual([gdk_texture_get_width(texture.pointer), gdk_texture_get_height(texture.pointer)], [50, 25])
    }

    func testBadImagesAreRefusedWithTheirCause() {
        let cases = [
            (Data(), "not an image"), (Data("<html>Not found</html>".utf8), "not an image"),
            (Self.image(width: 30_000, height: 30_000), "more than 50000000 pixels"),
        ]
        for (data, cause) in cases {
            XCTAssertThrowsError(try GTKTexture(data: data)) {
                XCTAssertTrue($0.localizedDescription.contains(cause), $0.localizedDescription)
            }
        }
    }

    @MainActor
    func testASlowImageNeverReplacesThatOfALaterSource() async throws {
        let picture = GTKPicture(gtk_picture_new())
        let widths = picture.property("paintable", as: GTKObject?.self).publisher
            .map { $0?.value(of: "width") ?? 0 }.record()
        let sources = PassthroughSubject<Int, Never>()
        let gate = DispatchSemaphore(value: 0)
        let slowLoads = Locked((started: 0, ended: 0))
        picture.bind(to: sources, placeholder: try GTKTexture(data: Self.image(width: 1))) { width in
            if width == 20 {
                slowLoads.withLock { $0.started += 1 }
                // Deaf to cancellation, as a decoder is.
                await withCheckedContinuation { continuation in
                    DispatchQueue.global().async {
                        gate.wait()
                        continuation.resume()
                    }
                }
                slowLoads.withLock { $0.ended += 1 }
            }
            return try GTKTexture(data: Self.image(width: width))
        }
        .store(in: picture.bag)

        sources.send(10)
        try await waitUntil { widths.values.last == 10 }
        sources.send(20)
        XCTAssertEqual(widths.values.last, 1)
        try await waitUntil { slowLoads.withLock { $0.started } == 1 }
        sources.send(30)
        try await waitUntil { widths.values.last == 30 }
        gate.signal()
        try await waitUntil { slowLoads.withLock { $0.ended } == 1 }
        sources.send(30)
        sources.send(40)
        try await waitUntil { widths.values.last == 40 }
        XCTAssertEqual(widths.values, [0, 1, 10, 1, 30, 1, 40])
        picture.discard()
    }
}
#endif
