// Policy: the JDK fills its caches of locale data, time zones, charsets and powers quietly (runtime/access.h).
//
// Each of these gives an equal result whichever thread came first, and writes only to the cache or to a new object.
// Code that changes a default is ordinary, and so is scheduled against them.
#include "runtime/native.h"

#define QUIET(class_name, signature) \
    { class_name, signature, .section = SECTION_QUIET }
#define PROVIDER "sun/util/locale/provider/"

const NativeEntry locale_cache_natives[] = {
    QUIET("java/util/Locale", "getDefault(Ljava/util/Locale$Category;)"),
    QUIET("java/util/Locale", "getInstance"),
    QUIET("java/util/Locale", "hashCode"),
    QUIET("java/util/Locale", "toLanguageTag"),
    QUIET("sun/util/locale/BaseLocale", "*"),
    QUIET("java/util/ResourceBundle", "getBundleImpl"),
    QUIET("java/util/ResourceBundle$Control", "getCandidateLocales"),
    QUIET("java/util/Currency", "getInstance"),
    QUIET("java/util/Formatter", "getDecimalFormatSymbols"),
    QUIET("java/util/Calendar", "setWeekCountData"),
    QUIET("java/util/TimeZone", "getDefaultRef"),
    QUIET("java/text/DateFormatSymbols", "getProviderInstance"),
    QUIET("java/text/DateFormatSymbols", "initializeData"),
    QUIET("java/text/DecimalFormatSymbols", "getInstance"),
    QUIET("java/text/NumberFormat", "getInstance"),
    QUIET("java/text/SimpleDateFormat", "initialize"),
    QUIET("java/time/format/DateTimeTextProvider", "findStore"),
    QUIET("java/time/format/DecimalStyle", "of"),
    QUIET("java/time/ZoneOffset", "ofTotalSeconds"),
    QUIET("java/time/ZoneOffset", "getRules"),
    QUIET("java/time/zone/TzdbZoneRulesProvider", "provideRules"),
    QUIET("java/time/zone/ZoneRules", "findTransitionArray"),
    QUIET("sun/util/calendar/ZoneInfoFile", "getZoneInfo"),
    QUIET("sun/util/calendar/CalendarSystem", "getGregorianCalendar"),
    QUIET("sun/util/calendar/CalendarSystem", "forName"),
    QUIET("sun/util/cldr/CLDRLocaleProviderAdapter", "*"),
    QUIET(PROVIDER "LocaleProviderAdapter", "*"),
    QUIET(PROVIDER "JRELocaleProviderAdapter", "*"),
    QUIET(PROVIDER "LocaleServiceProviderPool", "*"),
    QUIET(PROVIDER "LocaleResources", "*"),
    QUIET(PROVIDER "TimeZoneNameUtility", "*"),
    QUIET("java/nio/charset/Charset", "lookup"),
    QUIET("java/nio/charset/Charset", "defaultCharset"),
    QUIET("java/math/BigDecimal", "bigTenToThe"),
    QUIET("java/math/BigDecimal", "precision"),
    QUIET("java/math/BigDecimal", "toString"),
    QUIET("java/math/BigInteger", "getRadixConversionCache"),
    QUIET("java/math/BigInteger", "bitLength"),
    QUIET("java/math/BigInteger", "bitCount"),
    QUIET("java/math/BigInteger", "getLowestSetBit"),
    QUIET("java/math/BigInteger", "firstNonzeroIntNum"),
    {0},
};
