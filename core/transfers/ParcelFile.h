#pragma once

#include "core/base/Sha256.h"
#include "core/transfers/Parcel.h"

#include <QFile>

namespace trainscope {

/// A parcel on the disk, which is written, or compared with the host's files, one piece after another.
class ParcelFile
{
public:
    enum class Mode {
        Write,   ///< Under the temporary name, from where an earlier attempt ended.
        Compare, ///< The target exists, and is only read.
    };

    ParcelFile(const Parcel &parcel, Mode mode);

    const Parcel &parcel() const { return m_parcel; }
    Mode mode() const { return m_mode; }
    /// How much of the piece's content was there at the start.
    qint64 present(const Parcel::Piece &piece) const
    {
        return std::clamp<qint64>(m_length - piece.offset, 0, piece.size());
    }
    /// Whether every piece that has ended was held against a digest.
    bool isProven() const { return m_isProven; }
    void noteUnproven() { m_isProven = false; }
    qint64 missing() const { return m_parcel.size - m_length; }

    Result<> begin(const Parcel::Piece &piece, std::optional<Digest::Kind> hash, const Stop &stop);
    /// Yields how many bytes were taken; any past the piece's size are not.
    Result<qint64> write(QByteArrayView bytes);
    /// Yields the content's digest, which is empty without hashing, or nothing if the piece is not whole.
    Result<std::optional<QByteArray>> end();

    /// Gives it its real name.
    Result<> commit(bool replaces, bool syncs);
    void discard();

private:
    Result<> open();
    Result<> put(qint64 offset, QByteArrayView bytes);

    const Parcel &m_parcel;
    Mode m_mode;
    qint64 m_length = 0;
    std::unique_ptr<QFile> m_file; ///< Open for one piece at a time.
    const Parcel::Piece *m_piece = nullptr;
    qint64 m_filled = 0;
    std::optional<Digest> m_hash;
    bool m_isProven = true;
    bool m_isBroken = false; ///< Writing on would leave a hole, which a later attempt would take for content.
};

} // namespace trainscope
