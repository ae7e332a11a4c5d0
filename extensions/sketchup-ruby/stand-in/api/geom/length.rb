# frozen_string_literal: true

# Inches that are not a Float: they compare within the tolerance, and print, in JSON too, in the model's units.
class Length < Numeric
  %i[Inches Feet Millimeter Centimeter Meter Yard].each_with_index { |name, code| const_set(name, code) }
  %i[Decimal Architectural Engineering Fractional].each_with_index { |name, code| const_set(name, code) }

  %i[+ - * / % ** -@ abs round floor ceil to_i finite? nan? infinite? zero?].each do |name|
    define_method(name) do |*others|
      @inches.send(name, *others.map do |other|
                           other.is_a?(Length) ? other.to_f : other
                         end)
    end
  end

  %i[< <= > >=].each do |name|
    define_method(name) do |other|
      (self <=> other or raise ArgumentError, "comparison of Length with #{other.class} failed").send(name, 0)
    end
  end

  def <=>(other)
    return unless other.is_a?(Numeric)

    (@inches - other.to_f).abs < StandIn::TOLERANCE ? 0 : @inches <=> other.to_f
  end

  def ==(other)
    other.is_a?(Numeric) && (@inches - other.to_f).abs < StandIn::TOLERANCE
  end

  def coerce(other)
    [other.to_f, @inches]
  end

  def to_f
    @inches
  end

  def to_s
    Sketchup.format_length(@inches)
  end

  def inspect
    @inches.inspect
  end
end

# Conversions to and from inches and radians.
class Numeric
  { mm: 25.4, cm: 2.54, m: 0.0254, inch: 1.0, feet: 1 / 12.0, yard: 1 / 36.0 }.each do |unit, per_inch|
    define_method(unit) { StandIn::Convert.as_length(to_f / per_inch) }
    define_method("to_#{unit}") { to_f * per_inch }
  end

  def to_l
    StandIn::Convert.as_length(to_f)
  end

  def degrees
    to_f * Math::PI / 180
  end

  def radians
    to_f * 180 / Math::PI
  end
end
