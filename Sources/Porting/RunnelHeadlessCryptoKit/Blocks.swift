/// A message that is padded and divided into blocks of 16 words, as MD5, SHA-1 and SHA-2 all do it.
struct Blocks<Word: FixedWidthInteger & UnsignedInteger> {
    private let words: [Word]
    private let isBigEndian: Bool

    init(of message: [UInt8], isBigEndian: Bool) {
        let width = Word.bitWidth / 8
        let length = Self.bytes(of: UInt64(message.count) * 8, isBigEndian: isBigEndian)
        // The message's length takes the last two words of the last block.
        let size = (message.count + 2 * width) / (16 * width) * (16 * width) + 16 * width
        let padded = message + [0x80] + repeatElement(0, count: size - message.count - 9) + length
        self.isBigEndian = isBigEndian
        words = stride(from: 0, to: size, by: width).map { start in
            let word = padded[start..<start + width].reduce(Word.zero) { $0 << 8 | Word($1) }
            return isBigEndian ? word : word.byteSwapped
        }
    }

    /// Mixes each block into the state in turn, and adds the old state to the result word by word.
    func digest(startingFrom start: [Word], mixing mix: (_ state: [Word], _ block: [Word]) -> [Word]) -> [UInt8] {
        stride(from: 0, to: words.count, by: 16)
            .reduce(start) { state, offset in zip(state, mix(state, Array(words[offset..<offset + 16]))).map(&+) }
            .flatMap { Self.bytes(of: $0, isBigEndian: isBigEndian) }
    }

    private static func bytes(of number: some FixedWidthInteger, isBigEndian: Bool) -> [UInt8] {
        withUnsafeBytes(of: isBigEndian ? number.bigEndian : number.littleEndian, Array.init)
    }
}

extension FixedWidthInteger {
    /// A negative amount rotates to the right.
    func rotatedLeft(by amount: Int) -> Self { self &<< amount | self &>> (Self.bitWidth - amount) }
}
