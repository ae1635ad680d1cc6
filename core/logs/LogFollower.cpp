#include "core/logs/LogFollower.h"

#include "core/base/Files.h"

namespace trainscope {

namespace {

/// Polls for which an oddity may persist before it is believed. A copy in progress and NFS both pass through states
/// that look like a different file.
constexpr int PatiencePolls = 4;
constexpr int PollsBetweenRetries = 5;

} // namespace

LogFollower::LogFollower(LogPoller &poller, QString path, FilePosition position, Sink sink, Mode mode)
    : m_host(poller.host())
    , m_path(std::move(path))
    , m_position(std::move(position))
    , m_sink(std::move(sink))
    , m_mode(mode)
{
    poller.watch(m_path, this, std::bind_front(&LogFollower::observe, this));
    connect(&m_host, &Host::statusChanged, this, [this] { m_verified = false; });
}

qint64 LogFollower::bytesBehind() const
{
    return m_file && !m_problem ? std::max<qint64>(m_file->size - bytesDelivered(), 0) : 0;
}

void LogFollower::observe(const std::optional<FileInfo> &file)
{
    const bool unchanged = file == m_file;
    if (m_busy || (m_current && unchanged) || (m_caughtUp && m_mode == Mode::Once)
        || (unchanged && m_pollsToSkip-- > 0))
        return;
    m_busy = true;
    m_current = false;
    m_file = file;
    if (!file) {
        explainAbsence();
        return;
    }
    if (file->type != FileInfo::Type::File) {
        rest(Error{tr("%1 is not a regular file.").arg(m_path), tr("Choose the file that the output is written to.")});
        return;
    }
    m_pieces = {{m_path, *file}};
    if (m_isReplaced)
        listRotated();
    else if (file->size < m_position.offset)
        suspect();
    else if (m_position.offset > 0 && (!m_verified || file->identity != m_position.identity))
        checkHead();
    else
        readNext();
}

void LogFollower::explainAbsence()
{
    // Only an attempt to read tells a missing file from a forbidden folder.
    read(m_path, {0, 1}, [this](const QByteArray &) { rest(); });
}

void LogFollower::checkHead()
{
    read(m_path, {0, m_position.head.size()}, [this](const QByteArray &head) {
        if (head == m_position.head)
            readNext();
        else
            suspect();
    });
}

void LogFollower::readNext()
{
    const Piece &piece = m_pieces.front();
    if (piece.isNew) {
        readStart();
        return;
    }
    const qint64 overlap = m_position.tail.size();
    const qint64 fresh = std::min(piece.file.size - m_position.offset, ChunkBytes);
    read(piece.path, {m_position.offset - overlap, overlap + fresh}, [this](const QByteArray &bytes) {
        if (bytes.startsWith(m_position.tail))
            take(bytes.sliced(m_position.tail.size()));
        else
            suspect();
    });
}

/// A file's first bytes overlap nothing. They are the right ones if no rotation has moved the names meanwhile.
void LogFollower::readStart()
{
    const Piece &piece = m_pieces.front();
    read(piece.path, {0, std::min(piece.file.size, ChunkBytes)}, [this](const QByteArray &bytes) {
        listFolder([this, bytes](const Listing &folder) {
            if (rotationsIn(folder, baseName(m_path)) == m_rotations)
                take(bytes);
            else
                rest();
        });
    });
}

void LogFollower::take(const QByteArray &bytes)
{
    m_doubts = 0;
    m_verified = true;

    const Chunk chunk{bytes.first(trustedLength(bytes)), m_pieces.front().isNew, m_pieces.front().file.identity};
    const bool held = chunk.bytes.size() < bytes.size();
    const auto proceed = [this, chunk, held](const Result<> &stored) {
        if (!stored) {
            rest(stored.error());
            return;
        }
        Piece &piece = m_pieces.front();
        if (!chunk.bytes.isEmpty() && std::exchange(piece.isNew, false)) {
            m_position = {};
            m_isReplaced = piece.path != m_path;
        }
        if (!piece.isNew)
            m_position.identity = chunk.identity;
        m_position.advance(chunk.bytes);
        // Files such as those under /sys hold less than their size says.
        if (!held && (chunk.bytes.isEmpty() || m_position.offset >= piece.file.size))
            m_pieces.pop_front();
        m_current = m_pieces.empty();
        m_caughtUp = m_caughtUp || m_current;
        if (held || m_current) {
            rest();
        } else {
            m_problem.reset();
            readNext();
            emit changed();
        }
    };
    if (chunk.bytes.isEmpty())
        proceed({});
    else
        m_sink(chunk, {this, proceed});
}

qsizetype LogFollower::trustedLength(const QByteArray &bytes)
{
    // NFS can show zeros where text is about to appear. In UTF-16, gzip and event files, zeros are data.
    const QByteArray start = ((m_pieces.front().isNew ? QByteArray() : m_position.head) + bytes.left(4)).left(4);
    const bool isBinary = start.contains('\0') || start.startsWith("\x1f\x8b") || start.startsWith("\xff\xfe")
                          || start.startsWith("\xfe\xff");
    const bool isNewest = m_mode == Mode::Follow && m_pieces.size() == 1 && bytes.size() < ChunkBytes;
    const qsizetype zero = isNewest && !isBinary ? bytes.indexOf('\0') : -1;
    m_zeroHolds = zero < 0 || m_zeroHolds >= PatiencePolls ? 0 : m_zeroHolds + 1;
    return m_zeroHolds > 0 ? zero : bytes.size();
}

void LogFollower::suspect()
{
    if (m_mode == Mode::Once) {
        rest(Error{tr("%1 was replaced while it was being read.").arg(m_path), tr("Try again.")});
        return;
    }
    if (++m_doubts < PatiencePolls) {
        rest();
        return;
    }
    m_doubts = 0;
    listRotated();
}

void LogFollower::listRotated()
{
    listFolder([this](const Listing &folder) {
        m_rotations = rotationsIn(folder, baseName(m_path));
        findRotated(folder, rotationCandidates(folder, baseName(m_path), m_position));
    });
}

void LogFollower::findRotated(const Listing &folder, std::vector<FileInfo> candidates)
{
    m_pieces.clear();
    if (candidates.empty()) {
        startOver();
        return;
    }
    const FileInfo candidate = candidates.front();
    candidates.erase(candidates.begin());
    const QString path = joinPath(folder.path, candidate.name);
    const auto compare = [=, this](const Result<QByteArray> &tail) {
        if (!tail && tail.error().kind == Error::Kind::Unreachable) {
            rest();
        } else if (tail != m_position.tail) {
            findRotated(folder, candidates);
        } else {
            m_pieces.push_back({path, candidate});
            for (const FileInfo &later : laterRotations(folder, baseName(m_path), candidate.name))
                m_pieces.push_back({joinPath(folder.path, later.name), later, true});
            startOver();
        }
    };
    m_host.read(path, {m_position.offset - m_position.tail.size(), m_position.tail.size()}, {this, compare});
}

void LogFollower::startOver()
{
    m_pieces.push_back({m_path, *m_file, true});
    const bool isNews = !std::exchange(m_isReplaced, true);
    readNext();
    if (isNews)
        emit fileReplaced();
}

void LogFollower::rest(std::optional<Error> problem)
{
    m_busy = false;
    m_pieces.clear();
    m_problem = std::move(problem);
    m_pollsToSkip = m_problem ? PollsBetweenRetries : 0;
    emit changed();
}

/// A folder that cannot be listed counts as empty.
void LogFollower::listFolder(std::function<void(const Listing &)> handler)
{
    m_host.list(parentPath(m_path), {this, [this, handler = std::move(handler)](const Result<Listing> &folder) {
                                         if (!folder && folder.error().kind == Error::Kind::Unreachable)
                                             rest();
                                         else
                                             handler(folder.value_or(Listing()));
                                     }});
}

void LogFollower::read(const QString &path, ByteRange range, std::function<void(const QByteArray &)> handler)
{
    m_host.read(path, range, {this, [this, handler = std::move(handler)](const Result<QByteArray> &bytes) {
                                  if (bytes)
                                      handler(*bytes);
                                  else if (bytes.error().kind == Error::Kind::Unreachable)
                                      rest(); // The host reports that itself.
                                  else
                                      rest(bytes.error());
                              }});
}

} // namespace trainscope
