#pragma once

#include <QByteArray>

#include <optional>

namespace trainscope {

/// The name that a file has until it is whole and checked: "NAME.ORIGIN-VERSION.v1.part". It says which source the
/// bytes came from and in which state that was, so no record beside it is needed. docs/storage.md has the format.
struct PartialName
{
    QByteArray stem;
    QByteArray origin;
    QByteArray version;

    /// `source` is the path that was asked for, and `stamp` changes whenever the content may have.
    static PartialName of(const QByteArray &name, const QByteArray &source, const QByteArray &stamp);
    static std::optional<PartialName> parse(const QByteArray &name);
    static QByteArray originOf(const QByteArray &source);

    QByteArray text() const;
    /// The same for all versions of one file.
    QByteArray family() const { return stem + '.' + origin; }
};

} // namespace trainscope
