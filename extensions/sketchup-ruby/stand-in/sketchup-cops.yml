# SketchUp's own cops, which `npm run lint:ruby` runs on src/ where their gem is installed.
require: rubocop-sketchup

AllCops:
  DisabledByDefault: true
  SuggestExtensions: false
  TargetRubyVersion: 2.7
  SketchUp:
    SourcePath: ../src
    TargetSketchUpVersion: 2021

SketchupBugs:
  Enabled: true
SketchupDeprecations:
  Enabled: true
SketchupPerformance:
  Enabled: true
SketchupRequirements:
  Enabled: true
SketchupSuggestions/Compatibility:
  Enabled: true
SketchupSuggestions/FileEncoding:
  Enabled: true

# The stall that this warns of ended with SketchUp 2019.
SketchupPerformance/OpenSSL:
  Enabled: false
