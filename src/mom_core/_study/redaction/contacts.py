"""Patterns for the ways of reaching a person: links, email, addresses and phone numbers.

They are to be compiled as verbose, and to ignore case.
"""

_ENDINGS = (
    "com|org|net|edu|gov|info|biz|io|co|ai|app|dev|xyz|tech|shop|store|online|site|cloud|health"
    "|example|ly|tv|eu|uk|ie|de|fr|es|nl|ch|se|dk|fi|pt|pl|ca|au|nz|za|br|mx|jp|cn|sg|ng|ke"
)
# Without a path, one of these is more often the next sentence: "It broke.so we left".
_WORD_ENDINGS = "it|in|me|us|so|to|no|be|at"
_DOT = r"(?: \. | [ ]dot[ ] | [ ]?[\[(]dot[\])][ ]? )"
_HOST = rf"""
    (?: [\w-]{{1,63}}+ {_DOT} ){{1,5}}
    (?: (?-i: {_ENDINGS} | {_ENDINGS.upper()} ) | (?<=dot[ ]) (?:{_ENDINGS}) )
    (?: {_DOT} (?: {_ENDINGS} | in ) )? \b
"""
_PATH = r"""[^\s<>"“”]{0,2000} [^\s<>"“”.,;:!?)\]'’]"""
_BEFORE_AT = (
    "it|is|are|was|were|be|me|us|you|him|her|them|that|this|up|out|there|here|online|account"
    "|look|looks|looked|looking|work|works|worked|working|shop|shopped|buy|bought|order|ordered"
)
EMAIL = rf"""
      (?<![\w.+%-]) \w [\w.+%'-]{{0,63}}+ @ [\w-]{{1,63}}+ (?: \.[\w-]{{1,63}}+ ){{0,5}}
    | (?<![\w.+-]) (?! (?:{_BEFORE_AT}) [ ] )
      [\w.+-]{{1,64}}+ (?: [ ] (?: dot | underscore | dash | hyphen ) [ ] \w{{1,30}}+ ){{0,4}}
      (?: [ ](?:at|@)[ ] | [ ]?[\[(]at[\])][ ]? ) {_HOST}
"""
URL = rf"\b (?: (?:https?|ftp):// | www\. ) {_PATH}"
DOMAIN = rf"""
    (?<![\w.-])
    (?: {_HOST} (?: (?::\d{{1,5}})? [/?] {_PATH} )?
      | (?: [\w-]{{1,63}}+ \. ){{1,5}} (?: {_WORD_ENDINGS} | gl | gg | gle ) / {_PATH}
    )
    | (?<![\w@]) @ (?! \d{{1,4}} (?:[ap]m|k)? \b ) \w{{2,30}} (?: \.\w{{1,30}} ){{0,3}}
"""
_STREETS = "street|road|avenue|lane|boulevard|crescent|terrace|highway|st|rd|ave|blvd|ln|hwy"
_OTHER_STREETS = "Drive|Dr|Way|Place|Pl|Court|Ct|Close|Square|Parade|Gardens|Grove|Row|Mews|Parkway"
_NO_STREET_NAME = (
    "the|a|an|of|on|in|at|to|by|and|or|per|for|from|down|up|our|my|that|this|off|lanes?"
    "|minutes?|mins?|hours?|days?|weeks?|months?|years?|miles?|km|times|people|dollars|pounds"
)
ADDRESS = rf"""
    (?<![\w$£€.,:])
    (?: (?: (?:flat|unit|apartment|apt\.?|suite) [ ] \w{{1,5}} ,? [ ] )?
        (?: \d{{1,4}}[/-] )? \d{{1,5}}[a-z]? ,? [ ]
        (?: (?! (?:{_NO_STREET_NAME}) \b ) [\w'’]{{1,20}}+
            (?:(?<=\b[NSEW])\.|(?<=St)\.)? [ ] ){{1,3}}
        (?: {_STREETS} | (?-i: {_OTHER_STREETS} ) ) \b
        (?: ,? [ ] (?:apartment|apt\.?|suite|unit) [ ] \#?\d\w{{0,4}} )?
      | \d{{1,4}} ,? [ ] (?:rue|avenue|boulevard) (?: [ ](?:de|du|des|la) ){{0,2}}
        (?-i: [ ][A-ZÉ][\w-]{{1,20}} ){{1,3}}
      | \w{{2,30}} (?:straße|strasse|straat|gatan|gasse) [ ] \d{{1,4}}[a-z]?
      | p\.?[ ]?o\.?[ ]box [ ] \d{{1,6}}
      # These are the postcodes of Britain, Canada, Ireland and the United States.
      | (?! [QH]\d[ ] ) [a-z]{{1,2}}\d[a-z\d]? [ ]? \d (?! st|nd|rd|th|[ap]m|[gmkt]b|hr )
        [abd-hjlnp-uw-z]{{2}}
      | [a-z]\d[a-z] [ ]? \d[a-z]\d
      | (?-i: [A-Z]\d\d [ ] [A-Z][A-Z\d]{{2}}\d )
      | \d{{5}}-(?!\d000)\d{{4}}
      | (?-i: (?<=,[ ]) [A-Z]{{2}} [ ] \d{{5}} | (?:NSW|VIC|QLD|TAS|ACT|WA|SA|NT) [ ] \d{{4}} )
    ) \b
    | \b (?: post(?:al)?[ ]?code | zip(?:[ ]?code)? ) (?: [ ]is | ['’]s | : )? [ ]
      (?P<detail> \d{{4,6}} (?-i:[ ][A-Z]{{2}})? ) \b
"""
_SPOKEN_DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)"
PHONE = rf"""
    (?<![\w$£€₹¥+]) (?<![$£€₹¥][ ]) (?<!\d[.,:/-])
    (?: \+ \d (?: [ .()-]{{0,2}} \d ){{7,14}}
      # Most countries dial a 0 first. So may a date, which is ruled out.
      | (?! \d\d[./ -]\d\d[./ -](?:19|20)\d\d | \d\d[./-]\d\d[./-]\d\d[ ] )
        (?! 0\d00[ ]?-[ ]?\d\d[03]0\b | \d\d[.]\d\d[ ]?- | 0\. | 000 )
        \(? 0 (?: (?: \)[ ]? | [ ./-] )? \d ){{8,13}}
      | (?: 1[ .-] )? (?: \(\d{{3}}\)[ ]? | \d{{3}}[ .-] ) (?!\d00[ .-]\d000) \d{{3}} [ .-] \d{{4}}
      | \(\d\d\) [ ]? \d{{4,5}} [ -] \d{{4}}
      | 1[3-9]\d [ -] \d{{4}} [ -] \d{{4}}
      | 1[38]00 [ ] \d{{3}} [ ] \d{{3}}
      | [6-9]\d{{4}} [ ] \d{{5}} (?<!000)
      | [2-9]\d{{9}} (?<!000)
      | [2-9]\d\d-\d{{4}} (?<![05]0)
      | (?! one[ ,]+two[ ,]+three ) {_SPOKEN_DIGIT} (?: ,?[ -] {_SPOKEN_DIGIT} ){{6,14}}
    )
    (?! \w | [.,:/-]\d | [ ]? (?: [%€$£] | (?:dollars|euros|pounds|rupees|users|people)\b ) )
    # Other runs of digits could be anything, and are a number to ring only if the words say so.
    | \b (?: phone | mobile | cell | tel | whatsapp | (?:my|her|his|our|phone|mobile|cell)[ ]number
           | (?:call|ring|text|reach)[ ](?:me|us|her|him) )
      (?: [ ](?:is|on|at) | ['’]s | [:.] )? [ ] (?! \d{{4}}-\d\d-\d\d | \d\d?[.-]\d\d?[.-]\d{{4}} )
      (?P<detail> \d (?: [ .-]? \d ){{6,12}} ) \b
"""
