// Descriptions of what the packages leave out.

const WAITS: Readonly<Record<string, string>> = {
  create: "created",
  read: "read",
  update: "updated",
  delete: "deleted",
};

/**
 * The usual members of a QuickSight `definition`, which has over 12,000 paths. A key is a name that means the same
 * in every block, or else `block.name`.
 */
const QUICKSIGHT: Readonly<Record<string, string>> = {
  visibility: "Whether this element is shown or hidden.",
  aggregation_visibility: "Whether the tooltip shows how each field is aggregated.",
  axis_line_visibility: "Whether the line of the axis is shown.",
  category_label_visibility: "Whether the data labels show the category.",
  grid_line_visibility: "Whether the grid lines of the axis are shown.",
  measure_label_visibility: "Whether the data labels show the measure.",
  missing_date_visibility: "Whether the axis shows dates that have no data.",
  sort_icon_visibility: "Whether the label has an icon for sorting.",
  tooltip_visibility: "Whether the tooltip is shown.",
  totals_visibility: "Whether the totals are shown.",

  "currency_display_format_configuration.symbol":
    "The currency whose symbol is shown, as a three-letter code such as `USD`.",
  "thousands_separator.symbol": "The character between groups of three digits.",
  null_string: "The text that is shown in place of a null value.",
  prefix: "Text that is shown before each value.",
  suffix: "Text that is shown after each value.",
  decimal_places: "How many digits are shown after the decimal separator.",
  "negative_value_configuration.display_mode": "How negative values are displayed.",
  decimal_separator: "The character between the whole part of a number and its fraction.",
  number_scale: "The unit to which large numbers are shortened, such as thousands or millions.",
  date_time_format: "The pattern in which dates and times are shown.",

  data_set_identifier: "The identifier by which the definition refers to the dataset.",
  column_name: "The name of the column in its dataset.",
  field_id: "The ID by which the visual refers to this field.",
  field_value: "The value of the field that this applies to.",
  hierarchy_id: "The ID of the column hierarchy, which sets the path for drilling down.",
  visual_id: "The ID of this visual, unique within the analysis, dashboard or template.",
  computation_id: "The ID of this computation.",
  filter_id: "The ID of this filter.",
  filter_control_id: "The ID of this filter control.",
  parameter_control_id: "The ID of this parameter control.",
  source_filter_id: "The ID of the filter that this control sets.",
  source_parameter_name: "The name of the parameter that this is tied to.",
  expression: "The expression, in QuickSight's language for calculated fields.",
  category_values: "The category values that the filter matches.",
  time_granularity: "The unit of time, such as a day or a month, to which dates are taken.",
  date_granularity: "The unit of time, such as a day or a month, by which dates are grouped.",
  aggregation_function: "How the field's values are aggregated.",
  simple_numerical_aggregation: "How numbers are aggregated, such as by their sum or average.",
  categorical_aggregation_function: "How text values are counted: all of them, or only distinct ones.",
  date_aggregation_function: "How dates are aggregated, such as by their count or the latest of them.",
  percentile_value: "The percentile to calculate, from 0 to 100.",
  direction: "Whether the order is ascending or descending.",
  items_limit: "The most items that are shown.",
  other_categories: "Whether the items past the limit are shown together as one more category.",

  color: "The color, as a hexadecimal code.",
  background_color: "The color of the background, as a hexadecimal code.",
  chart_color: "The color of the chart, as a hexadecimal code.",
  label_color: "The color of the labels, as a hexadecimal code.",
  font_color: "The color of the text, as a hexadecimal code.",
  font_decoration: "Whether the text is underlined.",
  font_style: "Whether the text is upright or italic.",
  "font_size.relative": "The size of the text, from extra small to extra large.",
  "font_weight.name": "Whether the text is normal or bold.",
  style: "Whether the border is a solid line, or absent.",
  thickness: "The thickness of the border.",
  custom_label: "The text of the label, in place of the default one.",
  plain_text: "The text, without formatting.",
  rich_text: "The text, with markup for its formatting.",
  horizontal_text_alignment: "How the text is aligned horizontally.",
  vertical_text_alignment: "How the text is aligned vertically.",
  text_wrap: "Whether long text is wrapped.",
  rotation_angle: "The angle by which the tick labels are turned.",
  axis_offset: "How far the axis is offset from its usual place.",
  "min_max.minimum": "The lowest value on the axis.",
  "min_max.maximum": "The highest value on the axis.",
  "logarithmic.base": "The base of the logarithmic scale.",
  step_count: "The number of steps on the axis.",
  step_size: "The size of one step.",

  custom_action_id: "The ID of this action.",
  "actions.name": "The name of this action.",
  "actions.trigger": "What starts the action: a click on a data point, or a choice from its menu.",
  selected_fields: "The IDs of the fields that the action filters by.",
  target_visuals: "The IDs of the visuals that the action filters.",
  target_sheet_id: "The ID of the sheet that the action goes to.",
  destination_parameter_name: "The name of the parameter that the action sets.",
  source_field: "The ID of the field whose value the parameter gets.",
  url_target: "Where the URL opens: in the same tab, a new tab or a new window.",
  url_template: "The URL that the action opens.",
};

/** `blockName` is empty for a type's own members. */
export function ownDescription(type: string, blockName: string, name: string): string {
  // Pulumi has its own way to set timeouts.
  if (blockName === "") return name === "timeouts" ? "How long Terraform waits for each operation." : "";
  if (blockName === "timeouts" && Object.hasOwn(WAITS, name))
    return `How long Terraform waits for the resource to be ${WAITS[name]}, such as \`30m\` or \`1h30m\`.`;
  if (!/^aws_quicksight_(?:analysis|dashboard|template)$/.test(type)) return "";
  return QUICKSIGHT[`${blockName}.${name}`] ?? QUICKSIGHT[name] ?? "";
}
