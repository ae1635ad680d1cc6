#include "core/transfers/ParcelFile.h"

#include "core/base/Files.h"
#include "core/base/Platform.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

namespace trainscope {

namespace {

/// The owner may always read and write the copy, and nobody else may write it.
QFile::Permissions permissionsOf(uint mode)
{
    return QFile::Permissions::fromInt(int(((mode >> 6 & 1U) | 6U) * 0x1100 | (mode >> 3 & 5U) << 4 | (mode & 5U)));
}

} // namespace

ParcelFile::ParcelFile(const Parcel &parcel, Mode mode)
    : m_parcel(parcel)
    , m_mode(mode)
    , m_length(parcel.size)
{
    if (mode == Mode::Compare)
        return;
    const QFileInfo partial(parcel.partial);
    m_length = partial.size();
    if (partial.isSymLink() || m_length > parcel.size) {
        discard();
        m_length = 0;
    }
}

Result<> ParcelFile::open()
{
    const bool writes = m_mode == Mode::Write;
    m_file = std::make_unique<QFile>(writes ? m_parcel.partial : m_parcel.target);
    if (!platform::openFile(*m_file, (writes ? QIODevice::ReadWrite : QIODevice::ReadOnly) | QIODevice::Unbuffered,
                            permissionsOf(m_parcel.permissions)))
        return fail(writes ? writeError(*m_file) : readError(*m_file));
    return {};
}

Result<> ParcelFile::put(qint64 offset, QByteArrayView bytes)
{
    if (bytes.isEmpty() || m_isBroken)
        return {};
    if (m_mode == Mode::Compare) {
        m_isBroken = !m_file->seek(offset) || m_file->read(bytes.size()) != bytes;
        return {};
    }
    if (!m_file->seek(offset))
        return fail(writeError(*m_file));
    // Only the write after a short one says why.
    while (!bytes.isEmpty()) {
        const qint64 count = m_file->write(bytes.data(), bytes.size());
        if (count <= 0)
            return fail(writeError(*m_file));
        bytes = bytes.sliced(count);
    }
    return {};
}

Result<> ParcelFile::begin(const Parcel::Piece &piece, std::optional<Digest::Kind> hash, const Stop &stop)
{
    m_piece = &piece;
    m_filled = present(piece);
    TRY(open());
    const QByteArray header = piece.header();
    TRY(put(piece.offset - header.size(), header));
    return hash ? m_hash.emplace(*hash).add(*m_file, piece.offset, m_filled, stop) : Result<>();
}

Result<qint64> ParcelFile::write(QByteArrayView bytes)
{
    bytes.truncate(std::min<qint64>(bytes.size(), m_piece->size() - m_filled));
    TRY(put(m_piece->offset + m_filled, bytes));
    if (m_hash)
        m_hash->add(bytes);
    m_filled += bytes.size();
    return bytes.size();
}

Result<std::optional<QByteArray>> ParcelFile::end()
{
    m_isBroken = m_isBroken || m_filled < m_piece->size();
    const qint64 contentEnd = m_piece->offset + m_piece->size();
    TRY(put(contentEnd,
            m_piece == &m_parcel.pieces.back() ? QByteArray(m_parcel.size - contentEnd, '\0') : m_piece->padding()));
    const QByteArray digest = m_hash ? m_hash->finish() : QByteArray();
    m_hash.reset();
    m_file.reset();
    return m_isBroken ? std::nullopt : std::optional(digest);
}

Result<> ParcelFile::commit(bool replaces, bool syncs)
{
    // Two downloads of one file to one place share their part, and the first to end takes it.
    if (QFileInfo(m_parcel.partial).size() < m_parcel.size) {
        discard();
        return fail(Tr::tr("Another download has written %1 meanwhile.").arg(m_parcel.target),
                    Tr::tr("Start this one again to check that file."));
    }
    TRY(open());
    m_file->setFileTime(QDateTime::fromSecsSinceEpoch(m_parcel.modified), QFileDevice::FileModificationTime);
    if (syncs && !platform::syncFile(m_file->handle()))
        return fail(Tr::tr("The disk would not store %1.").arg(m_parcel.target), writeError(*m_file).remedy);
    const std::unique_ptr<QFile> file = std::exchange(m_file, {});
    file->close();

    const auto failure = [this](const QString &reason) {
        return fail(Tr::tr("Cannot write %1: %2.").arg(QDir::toNativeSeparators(m_parcel.target), reason),
                    Tr::tr("Move what is in the way, or choose another folder."));
    };
    if (!replaces)
        return file->rename(m_parcel.target) ? Result<>() : failure(file->errorString());
    const platform::SystemResult<void> replaced = platform::replaceFile(m_parcel.partial, m_parcel.target);
    return replaced ? Result<>() : failure(QString::fromLocal8Bit(replaced.error().message()));
}

void ParcelFile::discard()
{
    m_isBroken = true;
    if (m_mode == Mode::Write)
        QFile::remove(m_parcel.partial);
}

} // namespace trainscope
