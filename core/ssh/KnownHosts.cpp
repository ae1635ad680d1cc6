#include "core/ssh/KnownHosts.h"

#include "core/base/Files.h"

#include <QDataStream>
#include <QDir>
#include <QMessageAuthenticationCode>
#include <QRandomGenerator>
#include <QtEndian>

namespace trainscope {

namespace {

constexpr qint64 MaxFileBytes = 64 << 20;

QByteArrayList linesOf(const QString &file)
{
    return readSmallFile(file, MaxFileBytes).value_or(QByteArray()).split('\n');
}

bool matchesPattern(QStringView name, QStringView pattern)
{
    qsizetype n = 0;
    qsizetype p = 0;
    qsizetype star = -1;
    qsizetype resume = 0;
    while (n < name.size()) {
        if (p < pattern.size() && pattern[p] == u'*') {
            star = ++p;
            resume = n;
        } else if (p < pattern.size() && (pattern[p] == u'?' || pattern[p].toLower() == name[n].toLower())) {
            ++p;
            ++n;
        } else if (star >= 0) {
            p = star;
            n = ++resume;
        } else {
            return false;
        }
    }
    return std::ranges::all_of(pattern.mid(p), [](QChar c) { return c == u'*'; });
}

/// Whether `name` fits a list of OpenSSH patterns, with "*", "?" and "!".
bool matchesPatterns(const QString &name, const QStringList &patterns)
{
    bool matched = false;
    for (const QString &pattern : patterns) {
        if (pattern.startsWith(u'!') && matchesPattern(name, QStringView(pattern).mid(1)))
            return false;
        matched = matched || matchesPattern(name, pattern);
    }
    return matched;
}

QByteArray hashedName(const QString &name, const QByteArray &salt)
{
    const QByteArray hash = QMessageAuthenticationCode::hash(name.toUtf8(), salt, QCryptographicHash::Sha1);
    return "|1|" + salt.toBase64() + '|' + hash.toBase64();
}

QByteArray randomSalt()
{
    quint32 words[5];
    QRandomGenerator::system()->fillRange(words);
    return {reinterpret_cast<const char *>(words), sizeof words};
}

} // namespace

QByteArray PublicKey::type() const
{
    return blob.size() < 4 ? QByteArray() : blob.mid(4, qFromBigEndian<quint32>(blob.constData()));
}

QDateTime PublicKey::expiry() const
{
    // The fields are those of OpenSSH's PROTOCOL.certkeys.
    const int keyFields = (type().contains("ed25519") ? 1 : 2) + (isOfToken() ? 1 : 0);
    QDataStream fields(blob);
    QByteArray skipped;
    for (int i = 0; i < 2 + keyFields; ++i)
        fields >> skipped;
    quint64 serial = 0;
    quint32 role = 0;
    qint64 start = 0;
    qint64 end = 0;
    fields >> serial >> role >> skipped >> skipped >> start >> end;
    return isCertificate() && end > 0 ? QDateTime::fromSecsSinceEpoch(end) : QDateTime();
}

QString PublicKey::fingerprint() const
{
    const QByteArray hash = QCryptographicHash::hash(blob, QCryptographicHash::Sha256);
    return "SHA256:" + QString::fromLatin1(hash.toBase64(QByteArray::OmitTrailingEquals));
}

KnownHosts::KnownHosts(SshEndpoint endpoint)
    : m_endpoint(std::move(endpoint))
{
    for (const QString &file : m_endpoint.knownHostsFiles + m_endpoint.globalKnownHostsFiles) {
        for (const QByteArray &line : linesOf(file)) {
            QByteArrayList fields = line.simplified().split(' ');
            const QByteArray marker = fields[0].startsWith('@') ? fields.takeFirst() : QByteArray();
            if (fields.size() < 3 || !isNamedBy(fields[0]))
                continue;
            if (marker.isEmpty())
                m_keys += PublicKey{QByteArray::fromBase64(fields[2])};
            else if (marker == "@revoked")
                m_revoked += PublicKey{QByteArray::fromBase64(fields[2])};
            else if (marker == "@cert-authority")
                m_hasAuthority = true;
        }
    }
}

bool KnownHosts::isNamedBy(const QByteArray &hosts) const
{
    const QString &name = m_endpoint.knownHostsName;
    if (hosts.startsWith("|1|"))
        return hosts == hashedName(name, QByteArray::fromBase64(hosts.split('|').value(2)));
    return !hosts.startsWith('#') && matchesPatterns(name, QString::fromUtf8(hosts).split(u','));
}

KnownHosts::Verdict KnownHosts::check(const PublicKey &key) const
{
    if (m_revoked.contains(key))
        return Verdict::Revoked;
    if (m_keys.contains(key))
        return Verdict::Known;
    return m_keys.isEmpty() ? Verdict::New : Verdict::Changed;
}

QByteArrayList KnownHosts::types() const
{
    QByteArrayList types;
    for (const PublicKey &key : m_keys)
        types += key.type();
    return types;
}

Result<> KnownHosts::forget(const QString &file) const
{
    const QByteArrayList before = linesOf(file);
    QByteArrayList after;
    for (const QByteArray &line : before) {
        QByteArrayList fields = line.simplified().split(' ');
        QByteArrayList names = fields[0].split(',');
        // A pattern, or another name on the same line, also speaks for other servers.
        const auto isOurs = [this](const QByteArray &name) {
            return !name.contains('*') && !name.contains('?') && isNamedBy(name);
        };
        if (fields[0].startsWith('#') || names.removeIf(isOurs) == 0) {
            after += line;
        } else if (!names.isEmpty()) {
            fields[0] = names.join(',');
            after += fields.join(' ');
        }
    }
    return after == before ? Result<>() : writeAtomically(file, after.join('\n'));
}

Result<> KnownHosts::trust(const PublicKey &key) const
{
    if (m_endpoint.knownHostsFiles.isEmpty())
        return {};
    for (const QString &file : m_endpoint.knownHostsFiles) {
        if (Result<> forgotten = forget(file); !forgotten)
            return forgotten;
    }

    QFile file(m_endpoint.knownHostsFiles.front());
    QDir().mkdir(QFileInfo(file).absolutePath(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const QString &name = m_endpoint.knownHostsName;
    QByteArray line = (m_endpoint.hashKnownHosts ? hashedName(name, randomSalt()) : name.toUtf8()) + ' ' + key.type()
                      + ' ' + key.blob.toBase64() + '\n';
    if (!linesOf(file.fileName()).back().isEmpty())
        line.prepend('\n');
    if (!file.open(QIODevice::Append) || file.write(line) != line.size() || !file.flush())
        return fail(writeError(file));
    return {};
}

} // namespace trainscope
